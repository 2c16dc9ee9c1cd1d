package dev.fixproof.api.person;

import dev.fixproof.api.secret.Secrets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The secret in a cookie or a link. It names its tenant, so even its look-up runs under the policy. */
public record Ticket(UUID tenant, String text) {
    private static final Pattern FORMAT = Pattern.compile("(\\p{XDigit}{16})(\\p{XDigit}{16})_[\\w-]{43}");

    static Ticket issue(UUID tenant, Secrets secrets) {
        return new Ticket(tenant, tenant.toString().replace("-", "") + "_" + secrets.generate());
    }

    public static Optional<Ticket> parse(@Nullable String text) {
        return Optional.ofNullable(text)
                .map(FORMAT::matcher)
                .filter(Matcher::matches)
                .map(parts -> new Ticket(
                        new UUID(
                                HexFormat.fromHexDigitsToLong(parts.group(1)),
                                HexFormat.fromHexDigitsToLong(parts.group(2))),
                        parts.group()));
    }

    /** A value that only the holder can work out, and that gives the ticket away to nobody. */
    public String derive(String purpose) {
        return DigestUtils.sha256Hex(purpose + " " + text);
    }

    String hash() {
        return derive("storage");
    }

    @Override
    public String toString() {
        return "a ticket of tenant " + tenant;
    }
}
