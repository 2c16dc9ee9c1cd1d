package dev.fixproof.api.autofix;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.core.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rows of the fix loop, and its steps. Whoever moves a loop holds its finding's lock. */
@Component
class Loops {
    static final RowMapper<Autofix> ROWS = Rows.of(Autofix.class);
    static final Job.Type CONFIRM = new Job.Type("autofix-confirm", Job.Lane.SANDBOX);
    static final Job.Type ASK = new Job.Type("autofix-ask", Job.Lane.GENERAL);

    private final JdbcClient jdbc;
    private final Jobs jobs;
    private final ApplicationEventPublisher events;

    Loops(JdbcClient jdbc, Jobs jobs, ApplicationEventPublisher events) {
        this.jdbc = jdbc;
        this.jobs = jobs;
        this.events = events;
    }

    /** The loop is a fixer like any other, bound by that role and by its cap on attempts. */
    static Caller fixer(UUID tenant) {
        return Caller.service(tenant, Autofixes.FIXER, Role.FIXER);
    }

    Autofix begin(
            Finding finding, String startedBy, boolean automatic, int maxAttempts, int maxEdits, List<String> files) {
        Autofix loop = Sql.of(
                        """
                insert into autofixes (finding_id, project, source_digest, kit_digest, started_by, automatic,
                                       max_attempts, max_edits, transcript)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?::json) returning *""",
                        finding.id(),
                        finding.project(),
                        finding.sourceDigest(),
                        finding.kitDigest(),
                        startedBy,
                        automatic,
                        maxAttempts,
                        maxEdits,
                        new Transcript(files, List.of()))
                .on(jdbc)
                .query(ROWS)
                .single();
        jobs.enqueue(CONFIRM, loop.turn());
        return loop;
    }

    Optional<Autofix> find(UUID id) {
        return one(Sql.of("select * from autofixes where id = ?", id));
    }

    /** Empty once the loop has moved on. */
    Optional<Autofix> at(UUID turn) {
        return one(Sql.of("select * from autofixes where turn = ?", turn));
    }

    Optional<Autofix> latest(UUID findingId) {
        return one(Sql.of("select * from autofixes where finding_id = ? order by seq desc limit 1", findingId));
    }

    Optional<Autofix> running(UUID findingId) {
        return latest(findingId).filter(loop -> !loop.hasEnded());
    }

    Transcript transcript(Autofix loop) {
        return Json.mapper()
                .readValue(
                        Sql.of("select transcript::text from autofixes where id = ?", loop.id())
                                .on(jdbc)
                                .query(String.class)
                                .single(),
                        Transcript.class);
    }

    /** Notes the model's answer, which uses up an attempt. */
    Autofix answered(Autofix loop, String said) {
        return move(
                loop,
                Sql.of(
                        "update autofixes set attempts = attempts + 1, transcript = ?::json,",
                        transcript(loop).plus(said)));
    }

    void awaitProof(Autofix loop, UUID verificationId) {
        move(
                loop,
                Sql.of(
                        "update autofixes set status = 'proving', message = null, verification_id = ?,",
                        verificationId));
    }

    void ask(Autofix loop) {
        jobs.enqueue(
                ASK,
                move(
                                loop,
                                Sql.of(
                                        "update autofixes set status = 'asking', retries = 0, message = null, ended_at = null,"))
                        .turn());
    }

    /** Tells the model what was wrong and asks again, if an attempt is left. */
    void askAgain(Autofix loop, String feedback) {
        if (loop.attempts() >= loop.maxAttempts()) {
            handOver(loop, Autofix.Cause.ATTEMPTS_SPENT, "All %d attempts are used.".formatted(loop.attempts()));
        } else {
            ask(move(
                    loop,
                    Sql.of(
                            "update autofixes set transcript = ?::json,",
                            transcript(loop).plus(feedback))));
        }
    }

    void repeat(Autofix loop, Job.Type step, Duration pause, int retries) {
        jobs.enqueue(
                step,
                move(loop, Sql.of("update autofixes set retries = ?,", retries)).turn(),
                pause);
    }

    void handOver(Autofix loop, Autofix.Cause cause, String message) {
        end(loop, Autofix.Status.NEEDS_PERSON, cause, message);
    }

    Autofix end(Autofix loop, Autofix.Status status, Autofix.@Nullable Cause cause, String message) {
        Autofix ended = move(
                loop,
                Sql.of(
                        "update autofixes set status = ?, cause = ?, message = ?, ended_at = now(),",
                        status,
                        cause,
                        message));
        events.publishEvent(new AutofixEnded(ended));
        return ended;
    }

    private Autofix move(Autofix loop, Sql update) {
        return one(update.then("turn = gen_random_uuid() where id = ? returning *", loop.id()))
                .orElseThrow();
    }

    private Optional<Autofix> one(Sql statement) {
        return statement.on(jdbc).query(ROWS).optional();
    }
}
