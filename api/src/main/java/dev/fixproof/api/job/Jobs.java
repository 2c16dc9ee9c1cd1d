package dev.fixproof.api.job;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.fixproof.api.database.Signals;
import dev.fixproof.api.database.Tenancy;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.stereotype.Service;

/** Puts jobs on the queue, for the tenant of the current transaction, and only if it commits. */
@Service
public class Jobs {
    static final String DUE = "job-due";

    /** So that a worker whose clock is a little behind finds the job due when it is woken. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(1);

    private final Map<Job.Lane, SchedulerClient> clients = new EnumMap<>(Job.Lane.class);
    private final Signals signals;

    Jobs(DataSource database, Signals signals) {
        this.signals = signals;
        for (Job.Lane lane : Job.Lane.values()) {
            clients.put(
                    lane,
                    SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(database))
                            .tableName(lane.table())
                            .build());
        }
    }

    public void enqueue(Job.Type type, UUID subject) {
        schedule(type, subject, CLOCK_SKEW.negated());
        signals.send(DUE, type.lane());
    }

    public void enqueue(Job.Type type, UUID subject, Duration delay) {
        if (delay.isZero()) {
            enqueue(type, subject);
        } else {
            schedule(type, subject, delay);
        }
    }

    private void schedule(Job.Type type, UUID subject, Duration delay) {
        // The random part keeps ids apart: db-scheduler drops a second job with a running one's id.
        String id = Tenancy.current() + " " + subject + " " + UUID.randomUUID();
        requireNonNull(clients.get(type.lane()))
                .scheduleIfNotExists(
                        new TaskInstance<Void>(type.name(), id), Instant.now().plus(delay));
    }
}
