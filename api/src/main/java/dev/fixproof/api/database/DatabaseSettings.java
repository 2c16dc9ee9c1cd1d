package dev.fixproof.api.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.problem.Misconfiguration;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the database is, and who the service is there.
 *
 * @param user the application role, which policies must bind
 * @param ownerUser the role that migrates, if it is another
 */
@ConfigurationProperties("fixproof.database")
public record DatabaseSettings(
        @Nullable String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String ownerUser,
        @Nullable String ownerPassword,
        @DefaultValue("16") int poolSize) {

    private static final Pattern URL =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^:@/]*)(?::(?<password>[^/]*))?@)?(?<place>.+)");

    PGSimpleDataSource asApplication() {
        Matcher parts = URL.matcher(requireNonNullElse(url, "").strip());
        if (!parts.matches()) {
            throw new Misconfiguration(
                    "FIXPROOF_DATABASE_URL is missing, or is not a PostgreSQL address.",
                    "Set it to postgres://USER:PASSWORD@HOST:PORT/DATABASE, or run 'fixproof serve'.");
        }
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://" + parts.group("place"));
        given(user, parts.group("user")).ifPresent(source::setUser);
        given(password, parts.group("password")).ifPresent(source::setPassword);
        if (source.getUser() == null) {
            throw new Misconfiguration("The database's user is not set.", "Set FIXPROOF_DATABASE_USER.");
        }
        source.setApplicationName("fixproof");
        source.setTcpKeepAlive(true);
        // The server's details quote rows, which would carry a tenant's data into the log.
        source.setLogServerErrorDetail(false);
        return source;
    }

    Optional<PGSimpleDataSource> asOwner() {
        return given(ownerUser, null).map(owner -> {
            PGSimpleDataSource source = asApplication();
            source.setUser(owner);
            source.setPassword(ownerPassword);
            return source;
        });
    }

    private static Optional<String> given(@Nullable String setting, @Nullable String inUrl) {
        return Optional.ofNullable(setting).filter(value -> !value.isEmpty()).or(() -> Optional.ofNullable(inUrl)
                .map(value -> URLDecoder.decode(value.replace("+", "%2B"), UTF_8)));
    }

    @Override
    public String toString() {
        return "DatabaseSettings[hidden]";
    }
}
