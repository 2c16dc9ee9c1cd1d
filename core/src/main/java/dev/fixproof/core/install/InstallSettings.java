package dev.fixproof.core.install;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator allows an install. Nothing in a kit can change it.
 *
 * @param certificates the PEM file of authorities to trust, if not the image's own
 */
public record InstallSettings(
        AllowedHosts hosts, Upstream upstream, @Nullable Path certificates, Path cacheFolder, long cacheBytes) {

    private static final long DEFAULT_CACHE_MEBIBYTES = 4096;

    /** Reads the variables that docs/install.md lists. */
    public static InstallSettings from(Map<String, String> environment, List<String> moreHosts) {
        String listed = variable(environment, AllowedHosts.SETTING).orElse("");
        List<String> hosts =
                Stream.concat(Stream.of(listed), moreHosts.stream()).toList();
        Path cache = variable(environment, "FIXPROOF_INSTALL_CACHE")
                .map(Path::of)
                .or(() -> variable(environment, "XDG_CACHE_HOME").map(home -> Path.of(home, "fixproof", "installs")))
                .orElseGet(() -> Path.of(
                        variable(environment, "HOME").orElse(System.getProperty("user.home")),
                        ".cache/fixproof/installs"));
        long mebibytes = variable(environment, "FIXPROOF_INSTALL_CACHE_MB")
                .map(InstallSettings::mebibytes)
                .orElse(DEFAULT_CACHE_MEBIBYTES);
        Path certificates = variable(environment, "SSL_CERT_FILE")
                .map(Path::of)
                .filter(Files::isRegularFile)
                .orElse(null);
        return new InstallSettings(
                AllowedHosts.parse(hosts), new Upstream(environment), certificates, cache, mebibytes << 20);
    }

    static Optional<String> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    private static long mebibytes(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new FixproofException(
                    ErrorCode.INVALID_INPUT, "FIXPROOF_INSTALL_CACHE_MB must be a whole number, such as 4096.");
        }
        return Long.parseLong(text);
    }
}
