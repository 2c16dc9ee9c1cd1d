package dev.fixproof.api.github;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.verification.Verification;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rows of pull requests, and their steps. Whoever moves one holds its finding's lock. */
@Component
class PullRequestStore {
    static final RowMapper<PullRequest> ROWS = Rows.of(PullRequest.class);
    static final Job.Type STEP = new Job.Type("pull-request", Job.Lane.GENERAL);

    private final JdbcClient jdbc;
    private final Jobs jobs;

    PullRequestStore(JdbcClient jdbc, Jobs jobs) {
        this.jdbc = jdbc;
        this.jobs = jobs;
    }

    Optional<PullRequest> of(UUID findingId) {
        return Sql.of("select * from pull_requests where finding_id = ?", findingId)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** Empty once it has moved on. */
    Optional<PullRequest> at(UUID turn) {
        return Sql.of("select * from pull_requests where turn = ?", turn)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** Sets the patch that the finding's one pull request should hold. */
    PullRequest want(Verification verified, Connection connection) {
        PullRequest wanted = Sql.of(
                        """
                insert into pull_requests (finding_id, project, repository, branch, verification_id, attempt_id,
                                           source_digest, kit_digest)
                values (?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (tenant_id, finding_id) do update set verification_id = excluded.verification_id,
                    attempt_id = excluded.attempt_id, source_digest = excluded.source_digest,
                    kit_digest = excluded.kit_digest, status = 'publishing', message = null, retries = 0,
                    turn = excluded.turn
                returning *""",
                        verified.findingId(),
                        verified.project(),
                        connection.repository(),
                        branch(verified.findingId(), verified.sourceDigest()),
                        verified.id(),
                        verified.attemptId(),
                        verified.sourceDigest(),
                        verified.kitDigest())
                .on(jdbc)
                .query(ROWS)
                .single();
        jobs.enqueue(STEP, wanted.turn());
        return wanted;
    }

    /** Forgets what GitHub has: the old request was closed on another source, or is in another repository. */
    void startAnew(PullRequest pull, Connection connection) {
        jobs.enqueue(
                STEP, move(pull, Sql.of("""
                update pull_requests set repository = ?, branch = ?, number = null, url = null, published_source = null,
                    base_commit = null, head_commit = null,""", connection.repository(), branch(pull.findingId(), pull.sourceDigest()))));
    }

    private static String branch(UUID findingId, String sourceDigest) {
        return "fixproof/" + findingId + "-" + sourceDigest.substring(0, 7);
    }

    void noteOwn(PullRequest pull, String commit) {
        Sql.of(
                        "update pull_requests set own_commits = array_append(own_commits, ?::text) where finding_id = ?",
                        commit,
                        pull.findingId())
                .on(jdbc)
                .update();
    }

    void published(PullRequest pull, Repository.Pull remote, String base, String head, Duration pause) {
        jobs.enqueue(STEP, move(pull, Sql.of("""
                update pull_requests set status = 'checking', number = ?, url = ?, base_commit = ?, head_commit = ?,
                    published_source = source_digest, published_at = now(), green_checks = null, retries = 0,
                    message = null,""", remote.number(), remote.url(), base, head)), pause);
    }

    void lookAgain(PullRequest pull, @Nullable String greenChecks, Duration pause) {
        jobs.enqueue(
                STEP,
                move(
                        pull,
                        Sql.of("update pull_requests set green_checks = ?, retries = 0, message = null,", greenChecks)),
                pause);
    }

    void retry(PullRequest pull, String why, Duration pause) {
        // While handing over, the message is the comment that is still to be made.
        String message = pull.status() == PullRequest.Status.HANDING_OVER ? pull.message() : why;
        jobs.enqueue(
                STEP,
                move(pull, Sql.of("update pull_requests set retries = retries + 1, message = ?,", message)),
                pause);
    }

    void handOver(PullRequest pull, String why) {
        if (pull.number() == null) {
            rest(pull, PullRequest.Status.NEEDS_PERSON, why);
        } else {
            jobs.enqueue(
                    STEP,
                    move(
                            pull,
                            Sql.of(
                                    "update pull_requests set status = 'handing-over', retries = 0, message = ?,",
                                    why)));
        }
    }

    /** Moves to a status in which there is nothing to do. */
    void rest(PullRequest pull, PullRequest.Status status, @Nullable String message) {
        move(pull, Sql.of("update pull_requests set status = ?, message = ?,", status, message));
    }

    private UUID move(PullRequest pull, Sql update) {
        UUID turn = UUID.randomUUID();
        update.then("turn = ? where finding_id = ?", turn, pull.findingId())
                .on(jdbc)
                .update();
        return turn;
    }
}
