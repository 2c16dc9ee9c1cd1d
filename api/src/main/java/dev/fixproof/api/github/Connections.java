package dev.fixproof.api.github;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.core.tree.RepoPath;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Connects projects to GitHub, with a token or as an app. */
@Service
public class Connections {
    private static final String PURPOSE = "github";
    private static final RowMapper<Connection> ROWS = Rows.of(Connection.class);

    /** Give either {@code token}, or {@code appId} and {@code privateKey}. */
    public record NewConnection(
            @Schema(example = "acme/shop") @Nullable String repository,
            @Nullable String branch,
            @Nullable String directory,
            @Nullable String apiUrl,
            @Nullable String token,
            @Nullable String appId,
            @Nullable String privateKey) {
        @Override
        public String toString() {
            return "NewConnection";
        }
    }

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Projects projects;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Destinations destinations;
    private final GitHubSettings settings;

    // By sealed secret, which no two connections share. An installation's token lasts an hour.
    private final Cache<String, String> appTokens =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(45)).build();
    private final Cache<String, AtomicReference<Instant>> bars =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(2)).build();

    Connections(
            Tenancy tenancy,
            JdbcClient jdbc,
            Projects projects,
            Secrets secrets,
            AuditLog audit,
            Destinations destinations,
            GitHubSettings settings) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.projects = projects;
        this.secrets = secrets;
        this.audit = audit;
        this.destinations = destinations;
        this.settings = settings;
    }

    /** Replaces the credential too, so that a stored one never follows a new address. */
    public Connection connect(Caller caller, String project, NewConnection given) {
        caller.require(Permission.ADMINISTER, project);
        String repository = Input.text("repository", given.repository(), 200);
        if (!repository.matches("\\w[\\w-]*/(?!\\.+$)[\\w.-]+")) {
            throw Problem.invalid("'repository' must be OWNER/NAME, such as acme/shop.");
        }
        String apiUrl = Input.optionalText("apiUrl", given.apiUrl(), 2000) == null
                ? null
                : Destinations.parseBase("apiUrl", given.apiUrl());
        String branch = path("branch", given.branch());
        String directory = requireNonNullElse(path("directory", given.directory()), "");
        String appId = Input.optionalText("appId", given.appId(), 100);
        String sealed = secrets.seal(caller.tenant(), PURPOSE, secret(given, appId));
        return tenancy.get(caller.tenant(), () -> {
            projects.ensure(project);
            audit.record(caller, "github.connected", project, repository);
            return Sql.of("""
                    insert into github_connections (project, api_url, repository, branch, directory, app_id, sealed_secret)
                    values (?, ?, ?, ?, ?, ?, ?)
                    on conflict (tenant_id, project) do update set api_url = excluded.api_url,
                        repository = excluded.repository, branch = excluded.branch, directory = excluded.directory,
                        app_id = excluded.app_id, sealed_secret = excluded.sealed_secret
                    returning *""", project, apiUrl, repository, branch, directory, appId, sealed)
                    .on(jdbc)
                    .query(ROWS)
                    .single();
        });
    }

    private static String secret(NewConnection given, @Nullable String appId) {
        String token = Destinations.parseToken("token", given.token());
        String key = Input.optionalText("privateKey", given.privateKey(), 16_000);
        if (token != null && appId == null && key == null) {
            return token;
        }
        if (token != null || appId == null || key == null) {
            throw Problem.invalid("Give either 'token', or 'appId' and 'privateKey'.");
        }
        AppKey.check(key);
        return key;
    }

    private static @Nullable String path(String field, @Nullable String given) {
        String text =
                requireNonNullElse(Input.optionalText(field, given, 250), "").replaceAll("^\\.?/+|/+$|^\\.$", "");
        return text.isEmpty()
                ? null
                : RepoPath.parse(text)
                        .map(RepoPath::value)
                        .orElseThrow(
                                () -> Problem.invalid("'%s' must be a plain name, with no '..'.".formatted(field)));
    }

    public Optional<Connection> get(Caller caller, String project) {
        caller.require(Permission.READ_RESULTS, project);
        return tenancy.get(caller.tenant(), () -> find(project));
    }

    public void disconnect(Caller caller, String project) {
        caller.require(Permission.ADMINISTER, project);
        tenancy.run(caller.tenant(), () -> {
            if (Sql.of("delete from github_connections where project = ?", project)
                            .on(jdbc)
                            .update()
                    == 0) {
                throw Problem.notFound("GitHub connection of the project", project);
            }
            audit.record(caller, "github.disconnected", project, null);
        });
    }

    Optional<Connection> find(String project) {
        return Sql.of("select * from github_connections where project = ?", project)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** May call GitHub, so it belongs outside any transaction. */
    Repository open(UUID tenant, Connection connection) {
        String secret = secrets.open(tenant, PURPOSE, connection.sealedSecret());
        String appId = connection.appId();
        String token = appId == null ? secret : appTokens.getIfPresent(connection.sealedSecret());
        if (token == null) {
            token = installationToken(
                    api(connection, new AppKey(secret).jwt(requireNonNull(appId))), connection.repository());
            appTokens.put(connection.sealedSecret(), token);
        }
        return new Repository(api(connection, token), connection.repository());
    }

    /** The token is for this one repository, however many the app is installed on. */
    private static String installationToken(GitHubApi app, String repository) {
        long installation =
                app.get("/repos/" + repository + "/installation").path("id").asLong(0);
        List<String> only = List.of(repository.substring(repository.indexOf('/') + 1));
        return app.send("POST", "/app/installations/" + installation + "/access_tokens", Map.of("repositories", only))
                .path("token")
                .asString("");
    }

    private GitHubApi api(Connection connection, String token) {
        return new GitHubApi(
                destinations,
                connection.apiUrl() == null ? Call.ChosenBy.OPERATOR : Call.ChosenBy.TENANT,
                requireNonNullElse(connection.apiUrl(), settings.apiUrl()),
                token,
                bars.get(connection.sealedSecret(), secret -> new AtomicReference<>(Instant.EPOCH)));
    }
}
