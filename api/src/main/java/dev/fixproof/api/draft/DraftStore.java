package dev.fixproof.api.draft;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rows of drafts. Whoever moves one holds its finding's lock. */
@Component
class DraftStore {
    static final Job.Type ASK = new Job.Type("draft-ask", Job.Lane.GENERAL);
    static final Job.Type GRADE = new Job.Type("draft-grade", Job.Lane.SANDBOX);

    private static final RowMapper<KitDraft> ROWS = Rows.of(KitDraft.class);

    private final JdbcClient jdbc;
    private final Jobs jobs;

    DraftStore(JdbcClient jdbc, Jobs jobs) {
        this.jdbc = jdbc;
        this.jobs = jobs;
    }

    static Caller drafter(UUID tenant) {
        return Caller.service(tenant, "fixproof-drafter", Role.ENGINEER);
    }

    KitDraft begin(Finding finding, List<String> files) {
        KitDraft draft = one(Sql.of(
                        "insert into kit_drafts (finding_id, source_digest, kit_digest, files) values (?, ?, ?, ?) returning *",
                        finding.id(),
                        finding.sourceDigest(),
                        finding.kitDigest(),
                        files))
                .orElseThrow();
        jobs.enqueue(ASK, draft.turn());
        return draft;
    }

    Optional<KitDraft> latest(UUID findingId) {
        return one(Sql.of("select * from kit_drafts where finding_id = ? order by seq desc limit 1", findingId));
    }

    /** Empty once the draft has moved on. */
    Optional<KitDraft> at(UUID turn) {
        return one(Sql.of("select * from kit_drafts where turn = ?", turn));
    }

    void repeat(KitDraft draft, Job.Type step, Duration pause, int retries) {
        jobs.enqueue(step, move(draft, Sql.of("update kit_drafts set retries = ?,", retries)), pause);
    }

    void grade(KitDraft draft, @Nullable String model, Checks checks) {
        jobs.enqueue(
                GRADE,
                move(
                        draft,
                        Sql.of(
                                "update kit_drafts set status = 'grading', retries = 0, model = ?, checks = ?::json,",
                                model,
                                checks)));
    }

    void done(KitDraft draft, Checks kept, int dropped) {
        move(
                draft,
                Sql.of(
                        "update kit_drafts set status = 'done', kept_attacks = ?, kept_benign = ?, dropped = ?, checks = null, ended_at = now(),",
                        kept.attacks().size(),
                        kept.benign().size(),
                        dropped));
    }

    void fail(KitDraft draft, String message) {
        move(
                draft,
                Sql.of(
                        "update kit_drafts set status = 'failed', message = ?, checks = null, ended_at = now(),",
                        message));
    }

    private UUID move(KitDraft draft, Sql update) {
        UUID turn = UUID.randomUUID();
        update.then("turn = ? where id = ?", turn, draft.id()).on(jdbc).update();
        return turn;
    }

    private Optional<KitDraft> one(Sql statement) {
        return statement.on(jdbc).query(ROWS).optional();
    }
}
