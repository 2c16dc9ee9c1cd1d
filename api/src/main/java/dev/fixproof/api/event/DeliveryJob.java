package dev.fixproof.api.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.destination.Reply;
import dev.fixproof.api.job.Chore;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.job.Turnstile;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.api.signing.StandardWebhooks;
import java.lang.reflect.Type;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tries one delivery once, and queues the next try if it fails. */
@Component
class DeliveryJob implements Job, Chore {
    static final Type TYPE = new Type("deliver-event", Lane.GENERAL);
    static final String SECRET_PURPOSE = "subscription";

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int AT_ONCE_FOR_A_TENANT = 3;
    private static final int GONE = 410;
    private static final RowMapper<Due> DUE = Rows.of(Due.class);

    @ConfigurationProperties("fixproof")
    record Settings(
            @DefaultValue({"5s", "5m", "30m", "2h", "5h", "10h", "14h", "20h", "24h"})
            List<Duration> eventRetryDelays) {}

    record Due(
            UUID id,
            UUID subscriptionId,
            String body,
            int tries,
            String url,
            boolean enabled,
            String sealedSecret,
            @Nullable String sealedOldSecret) {}

    /** What came of a try. Without a pause, it was the last. */
    private record Result(
            @Nullable Integer status,
            @Nullable String problem,
            @Nullable Duration leastPause) {}

    private final Turnstile turnstile = new Turnstile();
    private final List<Duration> delays;
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Jobs jobs;
    private final Secrets secrets;
    private final Destinations destinations;

    DeliveryJob(
            Settings settings,
            Tenancy tenancy,
            JdbcClient jdbc,
            Jobs jobs,
            Secrets secrets,
            Destinations destinations) {
        this.delays = settings.eventRetryDelays();
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.jobs = jobs;
        this.secrets = secrets;
        this.destinations = destinations;
    }

    @Override
    public Type type() {
        return TYPE;
    }

    @Override
    public void run(UUID tenant, UUID id) {
        turnstile.passOr(
                tenant,
                AT_ONCE_FOR_A_TENANT,
                () -> deliver(tenant, id),
                () -> tenancy.run(tenant, () -> jobs.enqueue(TYPE, id, Turnstile.pause())));
    }

    private void deliver(UUID tenant, UUID id) {
        Sql pending = Sql.of("""
                select d.id, d.subscription_id, d.payload::text as body, d.tries, s.url, s.enabled, s.sealed_secret,
                       case when s.rotated_at > now() - interval '1 day' then s.sealed_old_secret end as sealed_old_secret
                from event_deliveries d join subscriptions s on s.id = d.subscription_id
                where d.id = ? and d.status = 'pending'""", id);
        tenancy.get(tenant, () -> pending.on(jdbc).query(DUE).optional()).ifPresent(due -> {
            Result result =
                    due.enabled() ? send(tenant, due) : new Result(null, "The subscription is not enabled.", null);
            tenancy.run(tenant, () -> record(due, result));
        });
    }

    private Result send(UUID tenant, Due due) {
        String id = due.id().toString();
        long now = Instant.now().getEpochSecond();
        String signatures = Stream.concat(Stream.of(due.sealedSecret()), Stream.ofNullable(due.sealedOldSecret()))
                .map(stored -> StandardWebhooks.sign(
                        secrets.open(tenant, SECRET_PURPOSE, stored),
                        id,
                        now,
                        due.body().getBytes(UTF_8)))
                .collect(Collectors.joining(" "));
        Map<String, String> headers =
                Map.of("webhook-id", id, "webhook-timestamp", Long.toString(now), "webhook-signature", signatures);
        try {
            Reply reply = destinations.send(
                    new Call(Call.ChosenBy.TENANT, "POST", URI.create(due.url()), headers, due.body(), TIMEOUT, 0));
            if (reply.succeeded()) {
                return new Result(reply.status(), null, null);
            }
            if (reply.status() == GONE) {
                return new Result(GONE, "The address is gone, so the subscription was disabled.", null);
            }
            return new Result(
                    reply.status(),
                    reply.status() / 100 == 3 ? "Redirects are not followed." : "The answer was not a 2xx.",
                    reply.retryAfter());
        } catch (NoReply e) {
            return new Result(null, e.getMessage(), e.why() == NoReply.Why.FORBIDDEN ? null : Duration.ZERO);
        }
    }

    private void record(Due due, Result result) {
        if (Objects.equals(result.status(), GONE)) {
            Sql.of("update subscriptions set enabled = false where id = ?", due.subscriptionId())
                    .on(jdbc)
                    .update();
        }
        Duration pause = result.leastPause() == null || due.tries() >= delays.size()
                ? null
                : Collections.max(List.of(result.leastPause(), delays.get(due.tries())));
        Delivery.Status status = result.problem() == null
                ? Delivery.Status.DELIVERED
                : pause == null ? Delivery.Status.FAILED : Delivery.Status.PENDING;
        int changed = Sql.of(
                        """
                update event_deliveries set status = ?, tries = tries + 1, response_status = ?, problem = ?,
                    last_tried_at = now(), next_try_at = ? where id = ? and tries = ?""",
                        status,
                        result.status(),
                        result.problem(),
                        pause == null ? null : Instant.now().plus(pause),
                        due.id(),
                        due.tries())
                .on(jdbc)
                .update();
        if (changed > 0 && pause != null) {
            jobs.enqueue(TYPE, due.id(), pause);
        }
    }

    @Override
    public void tidy(UUID tenant) {
        tenancy.run(tenant, () -> Sql.of(
                        "delete from event_deliveries where status <> 'pending' and last_tried_at < now() - interval '30 days'")
                .on(jdbc)
                .update());
    }
}
