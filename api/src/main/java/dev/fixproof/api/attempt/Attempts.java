package dev.fixproof.api.attempt;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.api.source.Sources;
import dev.fixproof.api.verification.Verifications;
import dev.fixproof.core.json.Words;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.util.unit.DataSize;

/** What fixers try, and what each try cost. A fixer sees only its own. */
@Service
public class Attempts {
    public static final DataSize LARGEST_PATCH = DataSize.ofMegabytes(10);

    private static final RowMapper<Attempt> ROWS = Rows.of(Attempt.class);
    private static final String SELECT = """
            select *, json_build_object('model', model, 'inputTokens', input_tokens, 'outputTokens', output_tokens,
                                        'costUsd', cost_usd, 'durationMs', duration_ms) as usage
            from attempt_results""";

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Findings findings;
    private final Sources sources;
    private final Kits kits;
    private final Verifications verifications;
    private final Quotas quotas;
    private final AuditLog audit;
    private final ApplicationEventPublisher events;

    Attempts(
            Tenancy tenancy,
            JdbcClient jdbc,
            Findings findings,
            Sources sources,
            Kits kits,
            Verifications verifications,
            Quotas quotas,
            AuditLog audit,
            ApplicationEventPublisher events) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.findings = findings;
        this.sources = sources;
        this.kits = kits;
        this.verifications = verifications;
        this.quotas = quotas;
        this.audit = audit;
        this.events = events;
    }

    /** Stores a patch and queues its proof, in one transaction. Returns the verification's id. */
    public UUID submit(Caller caller, UUID findingId, byte[] patch, @Nullable String fixer, @Nullable Usage usage) {
        if (patch.length > LARGEST_PATCH.toBytes()) {
            throw Input.tooLarge("A patch", LARGEST_PATCH);
        }
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = lockAndPin(caller, findingId);
            requireProvable(finding);
            requireAttemptLeft(caller, finding);
            quotas.useStorage(patch.length);
            UUID attempt = add(caller, finding, Attempt.Kind.PATCH, fixer, usage, patch, null);
            return verifications.enqueue(attempt, finding);
        });
    }

    public Attempt reportFailure(Caller caller, UUID findingId, Failure failure) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = lockAndPin(caller, findingId);
            Attempt attempt =
                    find(add(caller, finding, Attempt.Kind.FAILURE, failure.fixer(), failure.usage(), null, failure));
            events.publishEvent(new FailureReported(attempt, finding));
            return attempt;
        });
    }

    /** Accounts for a try that gave neither a patch nor a verdict on the finding. */
    public Attempt recordNoResult(Caller caller, UUID findingId, Failure why) {
        return tenancy.get(
                caller.tenant(),
                () -> find(add(
                        caller,
                        findings.lock(caller, Permission.FIX, findingId),
                        Attempt.Kind.NO_RESULT,
                        why.fixer(),
                        why.usage(),
                        null,
                        why)));
    }

    public Page<Attempt> list(Caller caller, UUID findingId, Paging paging) {
        return tenancy.get(caller.tenant(), () -> Sql.of(SELECT)
                .then("where finding_id = ?", findings.get(caller, findingId).id())
                .andIfGiven("author_id = ?", caller.may(Permission.READ_RESULTS) ? null : caller.id())
                .oldestFirst(jdbc, ROWS, paging, "seq", Attempt::seq));
    }

    /** Call it outside a transaction. */
    public FixerView.Brief brief(Caller caller, UUID findingId) {
        Finding finding = findings.get(caller, Permission.FIX, findingId);
        Integer left = caller.may(Permission.READ_KITS)
                ? null
                : tenancy.get(caller.tenant(), () -> attemptsLeft(caller, finding));
        return FixerView.brief(finding, kits.of(caller.tenant(), finding).orElse(null), left);
    }

    private Finding lockAndPin(Caller caller, UUID findingId) {
        return sources.pin(findings.lock(caller, Permission.FIX, findingId), caller);
    }

    private static void requireProvable(Finding finding) {
        if (finding.sourceDigest() == null || finding.kitDigest() == null) {
            String missing = finding.sourceDigest() == null ? "source" : "kit";
            throw new Problem(
                    ProblemType.CONFLICT,
                    "The finding has no %s yet. An engineer uploads one with PUT /api/v1/findings/%s/%s."
                            .formatted(missing, finding.id(), missing));
        }
    }

    /** Each outcome tells a little about the held-out checks, so a fixer gets only so many of them. */
    private void requireAttemptLeft(Caller caller, Finding finding) {
        if (caller.may(Permission.READ_KITS)) {
            return;
        }
        tenancy.lock("attempts of " + caller.name());
        if (attemptsLeft(caller, finding) == 0) {
            throw new Problem(
                    ProblemType.ATTEMPTS_SPENT,
                    "A fixer may try %d patches against one kit, and %s has. The finding now needs a person, or a new kit."
                            .formatted(quotas.of(caller.tenant()).fixerAttempts(), caller.name()));
        }
    }

    /** Infrastructure faults are forgiven, but not without end: a patch that can provoke one could signal by it. */
    private int attemptsLeft(Caller caller, Finding finding) {
        int cap = quotas.of(caller.tenant()).fixerAttempts();
        int used = Sql.of("""
                        select count(*) - least(?, count(*) filter (where status = 'done' and outcome = 'error'))
                        from attempt_results
                        where kit_digest = ? and fixer = ? and not author_could_read_kit and kind = 'patch'""", cap, finding.kitDigest(), caller.name())
                .on(jdbc)
                .query(Integer.class)
                .single();
        return Math.max(0, cap - used);
    }

    private UUID add(
            Caller caller,
            Finding finding,
            Attempt.Kind kind,
            @Nullable String claimedFixer,
            @Nullable Usage reported,
            byte @Nullable [] patch,
            @Nullable Failure failure) {
        UUID id = UUID.randomUUID();
        Usage usage = requireNonNullElse(reported, Usage.UNKNOWN);
        String fixer = caller.role() == Role.FIXER
                ? caller.name()
                : requireNonNullElse(Input.optionalText("fixer", claimedFixer, 100), caller.name());
        Sql.of(
                        """
                        insert into attempts (id, finding_id, project, kind, fixer, author_id, author_could_read_kit, source_digest,
                            kit_digest, patch, patch_digest, code, message, model, input_tokens, output_tokens, cost_usd, duration_ms,
                            first_attempt)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,""",
                        id,
                        finding.id(),
                        finding.project(),
                        kind,
                        fixer,
                        caller.id(),
                        caller.may(Permission.READ_KITS),
                        finding.sourceDigest(),
                        finding.kitDigest(),
                        patch,
                        patch == null ? null : DigestUtils.sha256Hex(patch),
                        failure == null ? null : failure.code(),
                        failure == null ? null : failure.message(),
                        usage.model(),
                        usage.inputTokens(),
                        usage.outputTokens(),
                        usage.costUsd(),
                        usage.durationMs())
                .then(
                        "? and not exists (select from attempts where finding_id = ? and fixer = ? and kind <> 'no-result'))",
                        kind != Attempt.Kind.NO_RESULT,
                        finding.id(),
                        fixer)
                .on(jdbc)
                .update();
        audit.record(caller, "attempt.recorded", finding.id(), Words.of(kind) + " " + id);
        events.publishEvent(new UsageRecorded(usage));
        return id;
    }

    private Attempt find(UUID id) {
        return Sql.of(SELECT).then("where id = ?", id).on(jdbc).query(ROWS).single();
    }
}
