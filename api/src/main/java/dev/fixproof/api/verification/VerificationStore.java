package dev.fixproof.api.verification;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.FailedProof;
import dev.fixproof.core.proof.Proof;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The statements on verifications. Each needs a transaction. */
@Component
class VerificationStore {
    private static final RowMapper<Verification> ROWS = Rows.of(Verification.class);
    private static final RowMapper<Run> RUNS = Rows.of(Run.class);

    /**
     * One start of a verification.
     *
     * @param number counts every start; only the latest may write
     * @param tries counts those that are held against it
     */
    record Run(
            UUID id,
            UUID findingId,
            UUID attemptId,
            String sourceDigest,
            String kitDigest,
            String patchDigest,
            int number,
            int tries) {

        /** The proof of a run that could not be carried out. */
        Proof failure(ErrorCode cause, String message) {
            return FailedProof.of(sourceDigest, kitDigest, patchDigest, new Proof.Fault(cause, message));
        }
    }

    private static final String RUN_COLUMNS =
            "v.id, v.finding_id, v.attempt_id, v.source_digest, v.kit_digest, a.patch_digest, v.runs as number, v.runs - v.excused_runs as tries";

    private final JdbcClient jdbc;

    VerificationStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Optional<Verification> find(Caller caller, UUID id, boolean withProof) {
        return seenBy(caller, withProof)
                .then("and v.id = ?", id)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    Verification withoutProof(UUID id) {
        return select(false).then("and v.id = ?", id).on(jdbc).query(ROWS).single();
    }

    Page<Verification> page(Caller caller, VerificationQuery query, Paging paging) {
        return seenBy(caller, false)
                .andIfGiven("v.finding_id = ?", query.finding())
                .andIfGiven("v.attempt_id = ?", query.attempt())
                .andIfGiven("a.project = ?", query.project())
                .andIfGiven("v.outcome = ?", query.outcome())
                .andIfGiven("v.status = ?", query.status())
                .newestFirst(jdbc, ROWS, paging, "v.seq", Verification::seq);
    }

    byte[] patch(UUID attemptId) {
        return Sql.of("select patch from attempts where id = ?", attemptId)
                .on(jdbc)
                .query((row, number) -> row.getBytes(1))
                .single();
    }

    UUID add(UUID attemptId, Finding finding) {
        UUID id = UUID.randomUUID();
        Sql.of(
                        "insert into verifications (id, attempt_id, finding_id, source_digest, kit_digest) values (?, ?, ?, ?, ?)",
                        id,
                        attemptId,
                        finding.id(),
                        finding.sourceDigest(),
                        finding.kitDigest())
                .on(jdbc)
                .update();
        return id;
    }

    long pending() {
        return jdbc.sql("select count(*) from verifications where ended_at is null")
                .query(Long.class)
                .single();
    }

    /** Marks the oldest waiting verifications, up to so many admitted in all, and returns them. */
    List<UUID> admit(int concurrency) {
        return ids(Sql.of("""
                update verifications set admitted = true where id = any(array(
                    select id from verifications where ended_at is null and not admitted order by seq
                    limit greatest(0, ? - (select count(*) from verifications where ended_at is null and admitted))))
                returning id""", concurrency));
    }

    /** The attempts that were once verified, and have been neither tried nor queued on what the finding has now. */
    List<UUID> verifiedElsewhere(Finding finding) {
        return ids(Sql.of("""
                select attempt_id from verifications where finding_id = ? group by attempt_id
                having bool_or(outcome = 'verified')
                   and not bool_or(source_digest = ? and kit_digest = ? and outcome is distinct from 'error')
                order by min(seq)""", finding.id(), finding.sourceDigest(), finding.kitDigest()));
    }

    boolean hasPending(UUID findingId) {
        return Sql.of("select exists (select from verifications where finding_id = ? and ended_at is null)", findingId)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** Starts a run, in place of any that a worker which is taken for dead may still have. */
    Optional<Run> start(UUID id) {
        return Sql.of("""
                        update verifications v set status = 'running', runs = runs + 1, progress = null, started_at = coalesce(started_at, now())
                        from attempts a where a.id = v.attempt_id and v.id = ? and v.ended_at is null returning""", id).then(RUN_COLUMNS).on(jdbc).query(RUNS).optional();
    }

    /** The latest run, locked, unless the verification has ended. */
    Optional<Run> lockPending(UUID id) {
        return Sql.of("select " + RUN_COLUMNS)
                .then(
                        "from verifications v join attempts a on a.id = v.attempt_id where v.id = ? and v.ended_at is null for no key update of v",
                        id)
                .on(jdbc)
                .query(RUNS)
                .optional();
    }

    /** Returns false if the run is no longer wanted. */
    boolean report(Run run, Verification.Steps steps) {
        return Sql.of(
                                "update verifications set progress = ?::json where id = ? and runs = ? and ended_at is null",
                                steps,
                                run.id(),
                                run.number())
                        .on(jdbc)
                        .update()
                > 0;
    }

    /** Returns false if the run is no longer wanted. */
    boolean putBack(Run run, boolean excused) {
        return Sql.of("""
                        update verifications set status = 'queued', progress = null, excused_runs = excused_runs + ?
                        where id = ? and runs = ? and ended_at is null""", excused ? 1 : 0, run.id(), run.number()).on(jdbc).update() > 0;
    }

    /** Returns false if the run is no longer wanted, and then writes nothing. */
    boolean end(Run run, Verification.Status status, Proof proof) {
        Evidence.Scanner scanner =
                proof.evidence() == null ? null : proof.evidence().scanner();
        Boolean alertClosed = (scanner == null || scanner.before() != Evidence.Alert.OPEN) ? null : scanner.closed();
        return Sql.of(
                                """
                        update verifications set status = ?, progress = null, outcome = ?, reasons = ?, trust = ?, alert_closed = ?,
                            fixer_result = ?::json, proof = ?::json, has_evidence = ?, sandbox_millis = sandbox_millis + ?, ended_at = now()
                        where id = ? and runs = ? and ended_at is null""",
                                status,
                                proof.outcome(),
                                proof.reasons(),
                                proof.trust(),
                                alertClosed,
                                FixerView.result(proof),
                                proof,
                                proof.evidence() != null,
                                proof.sandboxMillis(),
                                run.id(),
                                run.number())
                        .on(jdbc)
                        .update()
                > 0;
    }

    /** Counts the time of a run whose result is not kept. */
    void spend(Run run, long sandboxMillis) {
        Sql.of("update verifications set sandbox_millis = sandbox_millis + ? where id = ?", sandboxMillis, run.id())
                .on(jdbc)
                .update();
    }

    private List<UUID> ids(Sql sql) {
        return sql.on(jdbc).query((row, number) -> row.getObject(1, UUID.class)).list();
    }

    private static Sql seenBy(Caller caller, boolean withProof) {
        return select(withProof && caller.may(Permission.READ_KITS))
                .andIfGiven("a.project = any(?)", caller.projects())
                .andIfGiven("a.author_id = ?", caller.may(Permission.READ_RESULTS) ? null : caller.id());
    }

    private static Sql select(boolean withProof) {
        return Sql.of("""
                select v.id, v.seq, v.finding_id, v.attempt_id, a.project, a.fixer, v.status, v.progress, v.outcome, v.reasons,
                       v.trust, v.fixer_result as result, v.source_digest, v.kit_digest, v.created_at, v.started_at, v.ended_at,
                       v.sandbox_millis, %s as proof
                from verifications v join attempts a on a.id = v.attempt_id where true""".formatted(withProof ? "v.proof" : "null"));
    }
}
