package dev.fixproof.api.destination;

import dev.fixproof.api.problem.Misconfiguration;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.security.web.util.matcher.IpAddressMatcher;

/** Decides which addresses a tenant may make the service connect to. It looks nothing up and connects to nothing. */
final class AddressRules {
    /** IANA's special-purpose ranges, multicast, and the one public address at which Azure serves its machines. */
    private static final List<IpAddressMatcher> NOT_PUBLIC = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "168.63.129.16",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.0.2.0/24",
                    "192.88.99.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "198.51.100.0/24",
                    "203.0.113.0/24",
                    "224.0.0.0/3",
                    "2001::/23",
                    "2001:db8::/32",
                    "2002::/16",
                    "3fff::/20")
            .map(IpAddressMatcher::new)
            .toList();

    private static final IpAddressMatcher GLOBAL_IPV6 = new IpAddressMatcher("2000::/3");
    private static final IpAddressMatcher NAT64 = new IpAddressMatcher("64:ff9b::/96");
    private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9._-]*[a-z][a-z0-9._-]*");

    private final Set<String> allowedHosts = new HashSet<>();
    private final List<IpAddressMatcher> allowedRanges = new ArrayList<>();

    /** Takes the operator's exceptions: host names, addresses and CIDR ranges. */
    AddressRules(List<String> allowed) {
        for (String given : allowed) {
            String entry = given.strip().toLowerCase(Locale.ROOT);
            if (HOST_NAME.matcher(entry).matches()) {
                allowedHosts.add(entry);
            } else if (!entry.isEmpty()) {
                allowedRanges.add(range(entry));
            }
        }
    }

    boolean permit(String host, InetAddress address) {
        byte[] bytes = address.getAddress();
        return allowedHosts.contains(host.toLowerCase(Locale.ROOT))
                || allowedRanges.stream().anyMatch(range -> range.matches(text(bytes)))
                || isPublic(bytes);
    }

    private static boolean isPublic(byte[] address) {
        String text = text(address);
        if (text.contains(":") && !GLOBAL_IPV6.matches(text)) {
            // A translator passes this on to the IPv4 address in its last four bytes.
            return NAT64.matches(text) && isPublic(Arrays.copyOfRange(address, 12, 16));
        }
        return NOT_PUBLIC.stream().noneMatch(range -> range.matches(text));
    }

    /** Drops an IPv6 scope, and turns an IPv4-mapped address into the one that it stands for. */
    private static String text(byte[] address) {
        try {
            return InetAddress.getByAddress(address).getHostAddress();
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static IpAddressMatcher range(String entry) {
        try {
            if (entry.matches("(\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-f]*:[0-9a-f:.]*)(/\\d{1,3})?")) {
                return new IpAddressMatcher(entry);
            }
            throw new IllegalArgumentException(entry);
        } catch (IllegalArgumentException e) {
            throw new Misconfiguration(
                    "FIXPROOF_PRIVATE_DESTINATIONS holds '%s'.".formatted(entry),
                    "List host names, addresses or ranges such as 10.1.0.0/16, with commas, and no scheme or port.");
        }
    }
}
