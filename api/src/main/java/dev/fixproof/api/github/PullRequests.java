package dev.fixproof.api.github;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.autofix.Autofix;
import dev.fixproof.api.autofix.AutofixEnded;
import dev.fixproof.api.autofix.Autofixes;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.VerificationEnded;
import dev.fixproof.api.verification.Verifications;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Turns the verified patches of connected projects into draft pull requests, one for each finding. */
@Service
public class PullRequests {
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Findings findings;
    private final Verifications verifications;
    private final Connections connections;
    private final PullRequestStore store;
    private final AuditLog audit;

    PullRequests(
            Tenancy tenancy,
            JdbcClient jdbc,
            Findings findings,
            Verifications verifications,
            Connections connections,
            PullRequestStore store,
            AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.findings = findings;
        this.verifications = verifications;
        this.connections = connections;
        this.store = store;
        this.audit = audit;
    }

    public Optional<PullRequest> of(Caller caller, UUID findingId) {
        return tenancy.get(
                caller.tenant(),
                () -> store.of(
                        findings.get(caller, Permission.READ_RESULTS, findingId).id()));
    }

    /** Newest first. Whatever is null does not filter. */
    public Page<PullRequest> list(
            Caller caller, @Nullable String project, PullRequest.@Nullable Status status, Paging paging) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from pull_requests where true")
                .andIfGiven("project = any(?)", caller.projects())
                .andIfGiven("project = ?", project)
                .andIfGiven("status = ?", status)
                .newestFirst(jdbc, PullRequestStore.ROWS, paging, "seq", PullRequest::seq));
    }

    /** Publishes the finding's newest verified patch: one from before the project was connected, or after a fault. */
    public PullRequest publish(Caller caller, UUID findingId) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = findings.lock(caller, Permission.ENGINEER, findingId);
            Connection connection = connections
                    .find(finding.project())
                    .orElseThrow(() -> new Problem(ProblemType.CONFLICT, "The project is not connected to GitHub."));
            UUID verified = Sql.of("""
                    select id from (select distinct on (attempt_id) id, seq, outcome from verifications
                                    where finding_id = ? and source_digest = ? and kit_digest = ? and outcome <> 'error'
                                    order by attempt_id, seq desc) latest
                    where outcome = 'verified' order by seq desc limit 1""", findingId, finding.sourceDigest(), finding.kitDigest())
                    .on(jdbc)
                    .query(UUID.class)
                    .optional()
                    .orElseThrow(() -> new Problem(
                            ProblemType.CONFLICT,
                            "No patch is verified against the finding's current source and kit."));
            audit.record(caller, "pull-request.requested", findingId, verified.toString());
            return store.want(verifications.get(caller, verified), connection);
        });
    }

    @EventListener
    void on(VerificationEnded event) {
        Verification proof = event.verification();
        Finding finding = event.finding();
        if (proof.outcome() == Outcome.ERROR
                || !proof.sourceDigest().equals(finding.sourceDigest())
                || !proof.kitDigest().equals(finding.kitDigest())) {
            return;
        }
        connections.find(finding.project()).ifPresent(connection -> {
            PullRequest pull = store.of(finding.id()).orElse(null);
            if (proof.outcome() == Outcome.VERIFIED) {
                if (!Autofixes.isSetAside(finding) && (pull == null || givesWayTo(proof, pull, finding))) {
                    store.want(proof, connection);
                }
            } else if (pull != null
                    && pull.attemptId().equals(proof.attemptId())
                    && pull.status() != PullRequest.Status.CLOSED) {
                store.handOver(
                        pull, "The patch was proven again, on the current source and kit, and is no longer verified.");
            }
        });
    }

    /** A patch keeps its place for as long as its proof is current and nothing has gone wrong with it. */
    private static boolean givesWayTo(Verification proof, PullRequest pull, Finding finding) {
        boolean another = !pull.attemptId().equals(proof.attemptId());
        return switch (pull.status()) {
            case PUBLISHING, CHECKING -> !pull.isProvenOn(finding);
            case FIXING, HANDING_OVER, NEEDS_PERSON -> another || !pull.isProvenOn(finding);
            case READY, CLOSED -> !pull.sourceDigest().equals(proof.sourceDigest());
        };
    }

    @EventListener
    void on(AutofixEnded event) {
        Autofix loop = event.autofix();
        if (loop.status() != Autofix.Status.FIXED) {
            store.of(loop.findingId())
                    .filter(pull -> pull.status() == PullRequest.Status.FIXING)
                    // The loop's own message may be a model's words, or tell of the tenant's spend.
                    .ifPresent(pull -> store.handOver(
                            pull,
                            "%s Autofix found no better patch (%s)."
                                    .formatted(
                                            pull.message(),
                                            Words.of(loop.cause() != null ? loop.cause() : loop.status()))));
        }
    }
}
