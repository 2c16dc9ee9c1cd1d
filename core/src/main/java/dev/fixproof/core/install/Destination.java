package dev.fixproof.core.install;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and a port. An IPv6 address keeps its brackets. */
record Destination(String host, int port) {
    /** No port was given. */
    static final int WEB_PORTS = 0;

    private static final Pattern AUTHORITY =
            Pattern.compile("([a-z0-9_][a-z0-9_.-]{0,252}?|\\[[0-9a-f:.]{2,45}])\\.?(?::([1-9]\\d{0,4}))?");

    static Optional<Destination> parse(String authority, int defaultPort) {
        Matcher parts = AUTHORITY.matcher(authority.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2));
        return port > 65_535 ? Optional.empty() : Optional.of(new Destination(parts.group(1), port));
    }

    boolean onWebPort() {
        return port == 80 || port == 443;
    }

    String authority() {
        return host + ":" + port;
    }

    /** As the operator would list it. */
    @Override
    public String toString() {
        return onWebPort() || port == WEB_PORTS ? host : authority();
    }
}
