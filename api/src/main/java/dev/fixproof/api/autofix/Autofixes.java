package dev.fixproof.api.autofix;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.model.Dossier;
import dev.fixproof.api.model.Models;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.source.Sources;
import dev.fixproof.api.verdict.VerdictChanged;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.VerificationEnded;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The fix loop: a model proposes, and the proof decides. */
@Service
public class Autofixes {
    /** The name on its attempts. */
    public static final String FIXER = "fixproof-autofix";

    @ConfigurationProperties("fixproof.autofix")
    record Settings(
            @DefaultValue("3") int attempts,
            @DefaultValue("6") int edits) {}

    /**
     * How to run one loop. What is null takes its default.
     *
     * @param files for the model to read besides the flagged one
     */
    public record Options(
            @Schema(example = "3") @Nullable Integer maxAttempts,
            @Schema(example = "6") @Nullable Integer maxEdits,
            @Nullable List<String> files) {
        public static final Options DEFAULT = new Options(null, null, null);

        public Options {
            Input.range("maxAttempts", maxAttempts, 1, 10);
            Input.range("maxEdits", maxEdits, 1, 50);
        }
    }

    private final Settings settings;
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Findings findings;
    private final Sources sources;
    private final Models models;
    private final Loops loops;
    private final AuditLog audit;

    Autofixes(
            Settings settings,
            Tenancy tenancy,
            JdbcClient jdbc,
            Findings findings,
            Sources sources,
            Models models,
            Loops loops,
            AuditLog audit) {
        this.settings = settings;
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.findings = findings;
        this.sources = sources;
        this.models = models;
        this.loops = loops;
        this.audit = audit;
    }

    /** Starts a loop, or returns the one that is running on the finding. */
    public Autofix start(Caller caller, UUID findingId, Options options) {
        return start(caller, findingId, options, false);
    }

    Autofix start(Caller caller, UUID findingId, Options options, boolean automatic) {
        List<String> files = Dossier.files(options.files());
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = sources.pin(findings.lock(caller, Permission.ENGINEER, findingId), caller);
            return loops.running(findingId).orElseGet(() -> {
                models.requireConfigured();
                requireReady(finding);
                Autofix loop = loops.begin(
                        finding,
                        caller.name(),
                        automatic,
                        requireNonNullElse(options.maxAttempts(), settings.attempts()),
                        requireNonNullElse(options.maxEdits(), settings.edits()),
                        files);
                audit.record(caller, "autofix.started", findingId, loop.id().toString());
                return loop;
            });
        });
    }

    private static void requireReady(Finding finding) {
        if (finding.sourceDigest() == null || finding.kitDigest() == null) {
            String missing = finding.sourceDigest() == null ? "source" : "kit";
            throw new Problem(
                    ProblemType.CONFLICT,
                    "The finding has no %s yet, so no patch could be proven. Upload one first.".formatted(missing));
        }
        if (isSetAside(finding)) {
            throw new Problem(
                    ProblemType.CONFLICT,
                    "An admin has decided that this finding is not to be fixed. Withdraw that verdict first.");
        }
    }

    /** Whether an admin has decided against fixing it. */
    public static boolean isSetAside(Finding finding) {
        return finding.decision() != null && finding.decision() != Finding.Decision.FIXABLE;
    }

    public Autofix get(Caller caller, UUID id) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> loops.find(id))
                .filter(loop -> caller.sees(loop.project()))
                .orElseThrow(() -> Problem.notFound("autofix", id));
    }

    public Optional<Autofix> latest(Caller caller, UUID findingId) {
        return tenancy.get(
                caller.tenant(),
                () -> loops.latest(
                        findings.get(caller, Permission.READ_RESULTS, findingId).id()));
    }

    /** Newest first. Whatever is null does not filter. */
    public Page<Autofix> list(
            Caller caller,
            @Nullable UUID finding,
            @Nullable String project,
            Autofix.@Nullable Status status,
            Paging paging) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from autofixes where true")
                .andIfGiven("project = any(?)", caller.projects())
                .andIfGiven("finding_id = ?", finding)
                .andIfGiven("project = ?", project)
                .andIfGiven("status = ?", status)
                .newestFirst(jdbc, Loops.ROWS, paging, "seq", Autofix::seq));
    }

    /** The model is asked no more. A proof that has begun runs to its end. */
    public Autofix cancel(Caller caller, UUID id) {
        return tenancy.get(caller.tenant(), () -> {
            findings.lock(caller, Permission.ENGINEER, get(caller, id).findingId());
            Autofix loop = get(caller, id);
            if (loop.hasEnded()) {
                return loop;
            }
            audit.record(caller, "autofix.cancelled", loop.findingId(), id.toString());
            return loops.end(
                    loop, Autofix.Status.CANCELLED, Autofix.Cause.BY_HAND, "Cancelled by " + caller.name() + ".");
        });
    }

    /**
     * Sends a verified patch back to the loop that wrote it, because a repository's checks failed on it. Returns false
     * if no loop did, or its attempts are spent. The caller holds the finding's lock.
     */
    public boolean reopen(Finding locked, UUID attemptId, List<String> failedChecks) {
        Optional<Autofix> author = loops.latest(locked.id())
                .filter(loop -> loop.status() == Autofix.Status.FIXED
                        && loop.attempts() < loop.maxAttempts()
                        && !isSetAside(locked))
                .filter(loop -> loop.sourceDigest().equals(locked.sourceDigest())
                        && loop.kitDigest().equals(locked.kitDigest()))
                .filter(loop -> Sql.of(
                                "select exists (select from verifications where id = ? and attempt_id = ?)",
                                loop.verificationId(),
                                attemptId)
                        .on(jdbc)
                        .query(Boolean.class)
                        .single());
        author.ifPresent(loop -> loops.askAgain(loop, Prompts.afterRedChecks(failedChecks)));
        return author.isPresent();
    }

    @EventListener
    void on(VerificationEnded event) {
        Verification proof = event.verification();
        loops.running(proof.findingId())
                .filter(loop ->
                        loop.status() == Autofix.Status.PROVING && proof.id().equals(loop.verificationId()))
                .ifPresent(loop -> afterProof(loop, proof));
    }

    private void afterProof(Autofix loop, Verification proof) {
        Outcome outcome = requireNonNull(proof.outcome());
        if (proof.status() == Verification.Status.CANCELLED) {
            loops.end(loop, Autofix.Status.CANCELLED, Autofix.Cause.BY_HAND, "Its proof was cancelled.");
        } else if (outcome == Outcome.VERIFIED) {
            loops.end(loop, Autofix.Status.FIXED, null, "A patch is verified.");
        } else if (outcome == Outcome.ERROR) {
            loops.handOver(
                    loop,
                    Autofix.Cause.PROOF_FAILED,
                    "The proof did not run to its end, which says nothing of the patch. Run it again.");
        } else {
            loops.askAgain(loop, Prompts.afterProof(outcome, proof.reasons(), proof.result()));
        }
    }

    @EventListener
    void on(FindingChanged event) {
        abandon(event.finding().id(), "The finding has a new " + Words.of(event.part()) + ".");
    }

    @EventListener
    void on(VerdictChanged event) {
        Finding.Decision decision = event.verdict().decision();
        if (decision != null && decision != Finding.Decision.FIXABLE) {
            abandon(event.verdict().findingId(), "An admin decided: " + Words.of(decision) + ".");
        }
    }

    private void abandon(UUID findingId, String why) {
        loops.running(findingId)
                .ifPresent(loop -> loops.end(loop, Autofix.Status.CANCELLED, Autofix.Cause.FINDING_CHANGED, why));
    }
}
