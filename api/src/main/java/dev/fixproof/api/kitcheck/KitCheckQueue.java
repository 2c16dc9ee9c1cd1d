package dev.fixproof.api.kitcheck;

import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.api.verification.Waiters;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Proof;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores kit checks, and hands a tenant's to the workers one at a time, so that they never crowd out proofs. Each
 * method needs a transaction.
 */
@Component
class KitCheckQueue {
    static final Job.Type CHECK = new Job.Type("check-kit", Job.Lane.SANDBOX);

    private static final String LOCK = "kit-checks";
    private static final RowMapper<KitCheck> ROWS = Rows.of(KitCheck.class);

    private final JdbcClient jdbc;
    private final Tenancy tenancy;
    private final Quotas quotas;
    private final Jobs jobs;
    private final Waiters waiters;

    KitCheckQueue(JdbcClient jdbc, Tenancy tenancy, Quotas quotas, Jobs jobs, Waiters waiters) {
        this.jdbc = jdbc;
        this.tenancy = tenancy;
        this.quotas = quotas;
        this.jobs = jobs;
        this.waiters = waiters;
    }

    UUID add(UUID findingId, String sourceDigest, String kitDigest) {
        tenancy.lock(LOCK);
        long pending = jdbc.sql("select count(*) from kit_checks where ended_at is null")
                .query(Long.class)
                .single();
        if (pending >= quotas.of(Tenancy.current()).queueLength()) {
            throw new Problem(
                    ProblemType.QUEUE_FULL,
                    "The tenant already has %d kit checks waiting. Try again later, or ask the operator to raise 'queueLength'."
                            .formatted(pending),
                    Duration.ofSeconds(10));
        }
        UUID id = UUID.randomUUID();
        Sql.of(
                        "insert into kit_checks (id, finding_id, source_digest, kit_digest) values (?, ?, ?, ?)",
                        id,
                        findingId,
                        sourceDigest,
                        kitDigest)
                .on(jdbc)
                .update();
        if (pending == 0) {
            jobs.enqueue(CHECK, id);
        }
        return id;
    }

    Optional<KitCheck> find(UUID id) {
        return Sql.of("select * from kit_checks where id = ?", id)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    Page<KitCheck> page(UUID findingId, Paging paging) {
        return Sql.of("select * from kit_checks where finding_id = ?", findingId)
                .newestFirst(jdbc, ROWS, paging, "seq", KitCheck::seq);
    }

    /** Counts a try, and returns which one it is; empty if the check has ended. */
    Optional<Integer> start(UUID id) {
        return Sql.of("update kit_checks set tries = tries + 1 where id = ? and ended_at is null returning tries", id)
                .on(jdbc)
                .query(Integer.class)
                .optional();
    }

    void retry(UUID id, Duration delay) {
        jobs.enqueue(CHECK, id, delay);
    }

    /** Only the first run to end writes its result. */
    void end(UUID id, @Nullable KitGrade result, Proof.@Nullable Fault error) {
        tenancy.lock(LOCK);
        int ended = Sql.of(
                        "update kit_checks set result = ?::json, error = ?::json, ended_at = now() where id = ? and ended_at is null",
                        result,
                        error,
                        id)
                .on(jdbc)
                .update();
        if (ended > 0) {
            waiters.announceEnd(id);
            jdbc.sql("select id from kit_checks where ended_at is null order by seq limit 1")
                    .query(UUID.class)
                    .optional()
                    .ifPresent(next -> jobs.enqueue(CHECK, next));
        }
    }
}
