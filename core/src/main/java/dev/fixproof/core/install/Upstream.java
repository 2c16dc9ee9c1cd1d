package dev.fixproof.core.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The operator's own proxy, as the usual variables name it. */
public final class Upstream {
    private final Optional<String> forHttps;
    private final Optional<String> forHttp;
    private final String exempt;

    /** A proxy to go through. Its credentials are a whole header line, or empty. */
    record Hop(Destination address, String credentials) {}

    Upstream(Map<String, String> environment) {
        this.forHttps = inEitherCase(environment, "https_proxy");
        this.forHttp = inEitherCase(environment, "http_proxy");
        this.exempt = inEitherCase(environment, "no_proxy").orElse("").toLowerCase(Locale.ROOT);
    }

    Optional<Hop> hopTo(Destination destination, boolean tunnel) throws IOException {
        Optional<String> setting = tunnel ? forHttps : forHttp;
        if (setting.isEmpty() || isExempt(destination)) {
            return Optional.empty();
        }
        // The setting may hold a password, so no message quotes it.
        IOException unusable = new IOException("the upstream proxy must be given as http://HOST:PORT");
        try {
            URI proxy = new URI(setting.get().contains("://") ? setting.get() : "http://" + setting.get());
            if (proxy.getHost() == null || !"http".equalsIgnoreCase(proxy.getScheme())) {
                throw unusable;
            }
            String credentials = Optional.ofNullable(proxy.getUserInfo())
                    .map(user -> "Proxy-Authorization: Basic "
                            + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)) + "\r\n")
                    .orElse("");
            return Optional.of(
                    new Hop(new Destination(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()), credentials));
        } catch (URISyntaxException e) {
            throw unusable;
        }
    }

    private boolean isExempt(Destination destination) {
        return Stream.of(exempt.split("[,\\s]+", -1))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*")
                        || entry.equals(destination.host())
                        || entry.equals(destination.authority())
                        || destination.host().endsWith("." + entry));
    }

    private static Optional<String> inEitherCase(Map<String, String> environment, String name) {
        return InstallSettings.variable(environment, name)
                .or(() -> InstallSettings.variable(environment, name.toUpperCase(Locale.ROOT)));
    }
}
