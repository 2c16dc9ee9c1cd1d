package dev.fixproof.api.event;

import dev.fixproof.api.autofix.Autofix;
import dev.fixproof.api.autofix.AutofixEnded;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.verdict.VerdictChanged;
import dev.fixproof.api.verdict.VerdictRecord;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.VerificationEnded;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Queues each event in the transaction that caused it. A receiver may be a fixer, so every payload names the fields
 * that it shows, and none is free text from a kit, a proof or an admin.
 */
@Component
class Outbox {
    record Payload(String type, Instant timestamp, Record data) {}

    record VerificationData(
            UUID id,
            UUID findingId,
            UUID attemptId,
            String project,
            String fixer,
            Verification.Status status,
            @Nullable Outcome outcome,
            List<Reason> reasons,
            @Nullable Trust trust,
            String sourceDigest,
            String kitDigest) {}

    record VerdictData(
            UUID findingId,
            String project,
            Finding.@Nullable Verdict verdict,
            Finding.@Nullable Decision decision,
            @Nullable UUID attemptId) {}

    record AutofixData(
            UUID id,
            UUID findingId,
            String project,
            Autofix.Status status,
            Autofix.@Nullable Cause cause,
            int attempts) {}

    private final JdbcClient jdbc;
    private final Jobs jobs;

    Outbox(JdbcClient jdbc, Jobs jobs) {
        this.jdbc = jdbc;
        this.jobs = jobs;
    }

    @EventListener
    void on(VerificationEnded event) {
        Verification ended = event.verification();
        publish(
                EventType.VERIFICATION_ENDED,
                ended.project(),
                new VerificationData(
                        ended.id(),
                        ended.findingId(),
                        ended.attemptId(),
                        ended.project(),
                        ended.fixer(),
                        ended.status(),
                        ended.outcome(),
                        ended.reasons(),
                        ended.trust(),
                        ended.sourceDigest(),
                        ended.kitDigest()));
    }

    @EventListener
    void on(VerdictChanged event) {
        VerdictRecord change = event.verdict();
        publish(
                EventType.VERDICT_CHANGED,
                event.project(),
                new VerdictData(
                        change.findingId(), event.project(), change.verdict(), change.decision(), change.attemptId()));
    }

    @EventListener
    void on(AutofixEnded event) {
        Autofix ended = event.autofix();
        publish(
                EventType.AUTOFIX_ENDED,
                ended.project(),
                new AutofixData(
                        ended.id(),
                        ended.findingId(),
                        ended.project(),
                        ended.status(),
                        ended.cause(),
                        ended.attempts()));
    }

    /** The lock keeps a subscription that is being deleted from failing the transaction that stores a result. */
    private void publish(EventType type, String project, Record data) {
        Sql.of("""
                select id from subscriptions
                where enabled and (events = '{}' or ? = any(events)) and (projects = '{}' or ? = any(projects))
                for key share""", type.word(), project)
                .on(jdbc)
                .query((row, number) -> row.getObject(1, UUID.class))
                .list()
                .forEach(subscription -> add(subscription, type.word(), data));
    }

    Delivery add(UUID subscription, String type, Record data) {
        Delivery delivery = Sql.of(
                        "insert into event_deliveries (subscription_id, type, payload) values (?, ?, ?::json) returning *",
                        subscription,
                        type,
                        new Payload(type, Instant.now(), data))
                .on(jdbc)
                .query(Delivery.ROWS)
                .single();
        jobs.enqueue(DeliveryJob.TYPE, delivery.id());
        return delivery;
    }
}
