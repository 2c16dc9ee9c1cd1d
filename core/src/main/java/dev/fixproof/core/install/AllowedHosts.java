package dev.fixproof.core.install;

import static java.util.stream.Collectors.joining;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The only hosts that an install may reach: each by its exact name, on ports 80 and 443 unless it names another. */
public final class AllowedHosts {
    static final String SETTING = "FIXPROOF_INSTALL_HOSTS";

    private final List<Destination> hosts;

    private AllowedHosts(List<Destination> hosts) {
        this.hosts = hosts;
    }

    /** Takes comma-separated lists. A pasted URL stands for its host. */
    static AllowedHosts parse(List<String> lists) {
        return new AllowedHosts(lists.stream()
                .flatMap(list -> Stream.of(list.split("[,\\s]+", -1)))
                .filter(entry -> !entry.isEmpty())
                .map(AllowedHosts::host)
                .distinct()
                .toList());
    }

    boolean allows(Destination wanted) {
        return hosts.stream()
                .anyMatch(allowed -> allowed.host().equals(wanted.host())
                        && (allowed.port() == Destination.WEB_PORTS
                                ? wanted.onWebPort()
                                : allowed.port() == wanted.port()));
    }

    /** Names the exact setting that would allow these too. */
    String mendFor(Collection<Destination> refused) {
        List<String> names =
                refused.stream().map(Destination::toString).distinct().sorted().toList();
        String all = Stream.concat(entries(), names.stream()).collect(joining(","));
        return "it may not reach %s. To allow that, set %s=%s, or pass --allow-host %s"
                .formatted(String.join(" or ", names), SETTING, all, String.join(",", names));
    }

    @Override
    public String toString() {
        return entries().collect(joining(","));
    }

    private Stream<String> entries() {
        return hosts.stream()
                .map(host -> host.port() == Destination.WEB_PORTS ? host.host() : host.authority())
                .sorted();
    }

    private static Destination host(String entry) {
        return Destination.parse(entry.replaceFirst("(?i)^https?://([^/]*).*", "$1"), Destination.WEB_PORTS)
                .orElseThrow(() -> new FixproofException(
                        ErrorCode.INVALID_INPUT,
                        "'%s' in %s or --allow-host is not a host. List each by its full name, with no wildcard, as in registry.example.com,mirror.example.com:8443."
                                .formatted(entry, SETTING)));
    }
}
