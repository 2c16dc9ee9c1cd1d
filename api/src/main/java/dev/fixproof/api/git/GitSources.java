package dev.fixproof.api.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.api.source.Sources;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Takes a project's default source from a git repository. Call it outside a transaction. */
@Service
public class GitSources {
    private static final String PURPOSE = "git";
    private static final int FETCHES_AT_ONCE = 4;
    private static final RowMapper<GitSource> ROWS = Rows.of(GitSource.class);

    /** Where a source comes from, and the commit that was last fetched. */
    public record GitSource(
            String project,
            String url,
            String ref,
            @Nullable String username,
            @JsonIgnore @Nullable String sealedToken,
            String commit,
            String sourceDigest,
            Instant fetchedAt) {}

    /** The ref is a branch, a tag or a whole commit id; by default, the repository's HEAD. */
    public record Remote(
            @Schema(example = "https://git.example.com/acme/shop.git") @Nullable
            String url,

            @Nullable String ref,
            @Nullable String username,
            @Nullable String token) {
        @Override
        public String toString() {
            return "Remote";
        }
    }

    private final Semaphore fetches = new Semaphore(FETCHES_AT_ONCE);
    private final Set<UUID> fetchingTenants = ConcurrentHashMap.newKeySet();
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Destinations destinations;
    private final Secrets secrets;
    private final Sources sources;
    private final AuditLog audit;

    GitSources(
            Tenancy tenancy,
            JdbcClient jdbc,
            Destinations destinations,
            Secrets secrets,
            Sources sources,
            AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.destinations = destinations;
        this.secrets = secrets;
        this.sources = sources;
        this.audit = audit;
    }

    /** Fetches first, so that a remote that does not work replaces nothing. */
    public GitSource connect(Caller caller, String project, Remote remote) throws IOException {
        caller.require(Permission.ENGINEER, Projects.checkName(project));
        String url = Destinations.parseBase("url", remote.url());
        String ref = requireNonNullElse(Input.optionalText("ref", remote.ref(), 250), "HEAD");
        if (!ref.matches("[^\\s\\p{Cntrl}:*?]+")) {
            throw Problem.invalid("'ref' must be a branch, a tag or a whole commit id.");
        }
        String username = Destinations.parseToken("username", remote.username());
        String token = Destinations.parseToken("token", remote.token());
        Snapshot snapshot = fetch(caller.tenant(), URI.create(url), ref, username, token);
        String digest = sources.putDefault(caller, project, snapshot.files()).digest();
        return tenancy.get(caller.tenant(), () -> {
            audit.record(caller, "repository.fetched", project, url + " " + snapshot.commit());
            return Sql.of(
                            """
                            insert into repositories (project, url, ref, username, sealed_token, commit, source_digest)
                            values (?, ?, ?, ?, ?, ?, ?)
                            on conflict (tenant_id, project) do update
                            set (url, ref, username, sealed_token, commit, source_digest, fetched_at) = (excluded.url,
                                excluded.ref, excluded.username, excluded.sealed_token, excluded.commit,
                                excluded.source_digest, now())
                            returning *""",
                            project,
                            url,
                            ref,
                            username,
                            token == null ? null : secrets.seal(caller.tenant(), PURPOSE, token),
                            snapshot.commit(),
                            digest)
                    .on(jdbc)
                    .query(ROWS)
                    .single();
        });
    }

    /** Fetches the stored ref again, with the stored credentials. */
    public GitSource refresh(Caller caller, String project) throws IOException {
        caller.require(Permission.ENGINEER, project);
        GitSource stored = get(caller, project);
        String sealed = stored.sealedToken();
        String token = sealed == null ? null : secrets.open(caller.tenant(), PURPOSE, sealed);
        return connect(caller, project, new Remote(stored.url(), stored.ref(), stored.username(), token));
    }

    public GitSource get(Caller caller, String project) {
        caller.require(Permission.READ_RESULTS, project);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from repositories where project = ?", project)
                        .on(jdbc)
                        .query(ROWS)
                        .optional())
                .orElseThrow(() -> Problem.notFound("repository for project", project));
    }

    /** Forgets the remote and its credentials. The source that was fetched stays. */
    public void disconnect(Caller caller, String project) {
        caller.require(Permission.ENGINEER, project);
        tenancy.run(caller.tenant(), () -> {
            Sql.of(
                            "delete from repositories where project = ?",
                            get(caller, project).project())
                    .on(jdbc)
                    .update();
            audit.record(caller, "repository.disconnected", project, null);
        });
    }

    private Snapshot fetch(UUID tenant, URI url, String ref, @Nullable String username, @Nullable String token)
            throws IOException {
        if (!fetchingTenants.add(tenant)) {
            throw busy();
        }
        boolean admitted = fetches.tryAcquire();
        String basic = requireNonNullElse(username, "x-access-token") + ":" + token;
        try (Download download = new Download(
                destinations,
                url,
                token == null ? null : "Basic " + Base64.getEncoder().encodeToString(basic.getBytes(UTF_8)))) {
            if (!admitted) {
                throw busy();
            }
            return Snapshot.fetch(download, url, ref);
        } catch (NoReply refused) {
            throw Problem.invalid(refused.getMessage());
        } finally {
            fetches.release(admitted ? 1 : 0);
            fetchingTenants.remove(tenant);
        }
    }

    private static Problem busy() {
        return new Problem(
                ProblemType.RATE_LIMITED,
                "A process fetches one repository at a time for a tenant, and four in all. Try again shortly.",
                Duration.ofSeconds(5));
    }
}
