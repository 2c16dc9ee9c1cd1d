package dev.fixproof.api.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.attempt.FailureReported;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.verification.VerificationEnded;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The one place where a finding's verdict is worked out, always under the finding's lock. */
@Service
public class Verdicts {
    private static final RowMapper<VerdictRecord> ROWS = Rows.of(VerdictRecord.class);
    private static final RowMapper<Grounds> GROUNDS = Rows.of(Grounds.class);
    private static final int LONGEST_REASON = 4000;
    private static final String SERVICE = "fixproof";

    /** What the attempts alone say of a finding. */
    record Grounds(
            Finding.@Nullable Verdict verdict, @Nullable UUID attemptId, String reason) {
        static final Grounds NONE = new Grounds(
                null, null, "No patch is verified, and no failure reported, against the current source and kit.");
    }

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Findings findings;
    private final AuditLog audit;
    private final ApplicationEventPublisher events;

    Verdicts(Tenancy tenancy, JdbcClient jdbc, Findings findings, AuditLog audit, ApplicationEventPublisher events) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.findings = findings;
        this.audit = audit;
        this.events = events;
    }

    public VerdictRecord current(Caller caller, UUID findingId) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = findings.get(caller, Permission.READ_RESULTS, findingId);
            return latest(findingId)
                    .orElseGet(() -> new VerdictRecord(
                            0, findingId, null, null, Grounds.NONE.reason(), SERVICE, null, finding.createdAt()));
        });
    }

    public Page<VerdictRecord> history(Caller caller, UUID findingId, Paging paging) {
        return tenancy.get(caller.tenant(), () -> Sql.of(
                        "select * from verdicts where finding_id = ?",
                        findings.get(caller, Permission.READ_RESULTS, findingId).id())
                .newestFirst(jdbc, ROWS, paging, "seq", VerdictRecord::seq));
    }

    /** An admin's decision outranks every attempt until it is withdrawn. */
    public VerdictRecord decide(
            Caller caller, UUID findingId, Finding.@Nullable Decision decision, @Nullable String reason) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = findings.lock(caller, Permission.DECIDE, findingId);
            Grounds grounds =
                    new Grounds(Finding.Verdict.ADMIN_SET, null, Input.text("reason", reason, LONGEST_REASON));
            audit.record(caller, "verdict.set", findingId, Words.of(Input.required("decision", decision)));
            return change(finding, grounds, decision, caller.name());
        });
    }

    /** Hands the verdict back to the attempts. */
    public VerdictRecord withdraw(Caller caller, UUID findingId, @Nullable String reason) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = findings.lock(caller, Permission.DECIDE, findingId);
            if (finding.decision() == null) {
                throw new Problem(
                        ProblemType.CONFLICT,
                        "No admin has set this finding's verdict, so there is nothing to withdraw.");
            }
            Grounds grounds = grounds(finding);
            String why = requireNonNullElse(
                    Input.optionalText("reason", reason, LONGEST_REASON), "The decision was withdrawn.");
            audit.record(caller, "verdict.withdrawn", findingId, Words.of(finding.decision()));
            return change(finding, new Grounds(grounds.verdict(), grounds.attemptId(), why), null, caller.name());
        });
    }

    @EventListener
    void on(VerificationEnded ended) {
        if (ended.verification().outcome() != Outcome.ERROR) {
            recompute(ended.finding());
        }
    }

    @EventListener
    void on(FailureReported reported) {
        // Read again: pinning the source, just before, may have changed its verdict.
        recompute(findings.find(reported.finding().id()).orElseThrow());
    }

    @EventListener
    void on(FindingChanged changed) {
        recompute(changed.finding());
    }

    private void recompute(Finding locked) {
        if (locked.decision() != null) {
            return;
        }
        Grounds grounds = grounds(locked);
        if (grounds.verdict() != locked.verdict()
                || (grounds.verdict() == Finding.Verdict.FIXABLE && restsOnAnother(locked, grounds))) {
            change(locked, grounds, null, SERVICE);
        }
    }

    private boolean restsOnAnother(Finding finding, Grounds grounds) {
        return !latest(finding.id()).map(VerdictRecord::attemptId).equals(Optional.ofNullable(grounds.attemptId()));
    }

    /** A patch counts by its latest outcome other than an error, so a re-run that refutes it undoes the verdict. */
    private Grounds grounds(Finding finding) {
        return Sql.of("""
                        select 'fixable' as verdict, a.id as attempt_id,
                               'A patch by ' || a.fixer || ' is verified'
                                   || case latest.trust when 'structural' then ', by its lockfile.' else '.' end as reason
                        from (select distinct on (attempt_id) attempt_id, outcome, trust, ended_at from verifications
                              where finding_id = ? and source_digest = ? and kit_digest = ? and outcome <> 'error'
                              order by attempt_id, seq desc) latest
                        join attempts a on a.id = latest.attempt_id
                        where latest.outcome = 'verified' order by latest.ended_at limit 1""", finding.id(), finding.sourceDigest(), finding.kitDigest())
                .on(jdbc)
                .query(GROUNDS)
                .optional()
                .or(() -> Sql.of("""
                                select 'not-fixable' as verdict, id as attempt_id, fixer || ' reported ' || code || ': ' || message as reason
                                from attempts
                                where finding_id = ? and kind = 'failure'
                                  and source_digest is not distinct from ? and kit_digest is not distinct from ?
                                order by seq limit 1""", finding.id(), finding.sourceDigest(), finding.kitDigest())
                        .on(jdbc)
                        .query(GROUNDS)
                        .optional())
                .orElse(Grounds.NONE);
    }

    private Optional<VerdictRecord> latest(UUID findingId) {
        return Sql.of("select * from verdicts where finding_id = ? order by seq desc limit 1", findingId)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    private VerdictRecord change(Finding finding, Grounds grounds, Finding.@Nullable Decision decision, String actor) {
        VerdictRecord change = Sql.of(
                        "insert into verdicts (finding_id, verdict, decision, reason, actor, attempt_id) values (?, ?, ?, ?, ?, ?) returning *",
                        finding.id(),
                        grounds.verdict(),
                        decision,
                        grounds.reason(),
                        actor,
                        grounds.attemptId())
                .on(jdbc)
                .query(ROWS)
                .single();
        findings.showVerdict(finding.id(), grounds.verdict(), decision);
        events.publishEvent(new VerdictChanged(finding.project(), change));
        return change;
    }
}
