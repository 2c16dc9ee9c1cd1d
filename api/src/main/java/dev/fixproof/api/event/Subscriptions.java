package dev.fixproof.api.event;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.api.signing.StandardWebhooks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Webhooks out: where a tenant's events go, and the log of their deliveries. All of it is an admin's. */
@Service
public class Subscriptions {
    private static final int MOST = 20;
    private static final RowMapper<Subscription> ROWS = Rows.of(Subscription.class);

    /** Leave {@code events} or {@code projects} out for all of them. */
    public record NewSubscription(
            @Schema(example = "https://hooks.example/fixproof") @Nullable
            String url,

            @Nullable List<String> events,
            @Nullable List<String> projects) {}

    /** A subscription with its signing secret, which is shown this once. */
    public record WithSecret(@JsonUnwrapped Subscription subscription, String secret) {}

    record Ping(UUID subscriptionId) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Outbox outbox;
    private final Jobs jobs;

    Subscriptions(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, AuditLog audit, Outbox outbox, Jobs jobs) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.audit = audit;
        this.outbox = outbox;
        this.jobs = jobs;
    }

    public WithSecret create(Caller caller, NewSubscription given) {
        URI url = Destinations.parse("url", given.url());
        List<String> events = requireNonNullElse(given.events(), List.<String>of()).stream()
                .map(Subscriptions::event)
                .distinct()
                .toList();
        List<String> projects = requireNonNullElse(given.projects(), List.<String>of()).stream()
                .map(Projects::checkName)
                .distinct()
                .toList();
        Input.range("the number of projects", projects.size(), 0, 1000);
        String secret = StandardWebhooks.newSecret();
        return asAdmin(caller, () -> {
            tenancy.lock("subscriptions");
            if (Sql.of("select count(*) from subscriptions")
                            .on(jdbc)
                            .query(Integer.class)
                            .single()
                    >= MOST) {
                throw new Problem(
                        ProblemType.CONFLICT, "A tenant may have %d subscriptions. Delete one first.".formatted(MOST));
            }
            Subscription made = Sql.of(
                            "insert into subscriptions (url, events, projects, sealed_secret) values (?, ?, ?, ?) returning *",
                            url.toString(),
                            events,
                            projects,
                            seal(secret))
                    .on(jdbc)
                    .query(ROWS)
                    .single();
            // The path of a chat service's hook is itself a secret.
            audit.record(caller, "subscription.created", made.id(), url.getHost());
            return new WithSecret(made, secret);
        });
    }

    private static String event(@Nullable String given) {
        return EventType.words().stream()
                .filter(word -> given != null && word.equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(
                        () -> Problem.invalid("'events' may hold only: " + String.join(", ", EventType.words()) + "."));
    }

    public Page<Subscription> list(Caller caller, Paging paging) {
        return asAdmin(caller, () -> Sql.of("select * from subscriptions where true")
                .oldestFirst(jdbc, ROWS, paging, "seq", Subscription::seq));
    }

    public Subscription get(Caller caller, UUID id) {
        return asAdmin(caller, () -> one(id, Sql.of("select * from subscriptions where id = ?", id)));
    }

    public Subscription setEnabled(Caller caller, UUID id, boolean enabled) {
        return change(
                caller, id, enabled ? "enabled" : "disabled", Sql.of("update subscriptions set enabled = ?", enabled));
    }

    /** For a day, events are signed with the old secret too. */
    public WithSecret rotate(Caller caller, UUID id) {
        String secret = StandardWebhooks.newSecret();
        return asAdmin(
                caller,
                () -> new WithSecret(
                        change(
                                caller,
                                id,
                                "rotated",
                                Sql.of(
                                        "update subscriptions set sealed_old_secret = sealed_secret, rotated_at = now(), sealed_secret = ?",
                                        seal(secret))),
                        secret));
    }

    public void delete(Caller caller, UUID id) {
        change(caller, id, "deleted", Sql.of("delete from subscriptions"));
    }

    public Delivery ping(Caller caller, UUID id) {
        return asAdmin(caller, () -> outbox.add(get(caller, id).id(), "ping", new Ping(id)));
    }

    /** Newest first. */
    public Page<Delivery> deliveries(Caller caller, UUID id, Delivery.@Nullable Status status, Paging paging) {
        return asAdmin(caller, () -> Sql.of(
                        "select * from event_deliveries where subscription_id = ?",
                        get(caller, id).id())
                .andIfGiven("status = ?", status)
                .newestFirst(jdbc, Delivery.ROWS, paging, "seq", Delivery::seq));
    }

    /** Sends a delivery that has ended again, under the same id and with a full set of tries. */
    public Delivery redeliver(Caller caller, UUID id, UUID deliveryId) {
        return asAdmin(caller, () -> {
            Delivery delivery = Sql.of(
                            "select * from event_deliveries where id = ? and subscription_id = ? for update",
                            deliveryId,
                            id)
                    .on(jdbc)
                    .query(Delivery.ROWS)
                    .optional()
                    .orElseThrow(() -> Problem.notFound("delivery", deliveryId));
            if (delivery.status() == Delivery.Status.PENDING) {
                return delivery;
            }
            audit.record(caller, "subscription.redelivered", id, deliveryId.toString());
            jobs.enqueue(DeliveryJob.TYPE, deliveryId);
            return Sql.of(
                            "update event_deliveries set status = 'pending', tries = 0, next_try_at = now() where id = ? returning *",
                            deliveryId)
                    .on(jdbc)
                    .query(Delivery.ROWS)
                    .single();
        });
    }

    private Subscription change(Caller caller, UUID id, String verb, Sql statement) {
        return asAdmin(caller, () -> {
            audit.record(caller, "subscription." + verb, id, null);
            return one(id, statement.then("where id = ? returning *", id));
        });
    }

    private Subscription one(UUID id, Sql statement) {
        return statement.on(jdbc).query(ROWS).optional().orElseThrow(() -> Problem.notFound("subscription", id));
    }

    private String seal(String secret) {
        return secrets.seal(Tenancy.current(), DeliveryJob.SECRET_PURPOSE, secret);
    }

    private <T> T asAdmin(Caller caller, Supplier<T> work) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), work);
    }
}
