package dev.fixproof.api.job;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import dev.fixproof.api.database.Signals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Works the queues, with a db-scheduler for each lane. */
@Component
class Workers implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(Workers.class);

    /** A job is dead after four missed beats, and is looked for every second beat: half a minute in all. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private static final int MISSED_HEARTBEATS = 4;
    private static final long LONGEST_BACK_OFF_SECONDS = 300;

    private final Map<String, Scheduler> schedulers = new ConcurrentHashMap<>();
    private final DataSource database;
    private final JdbcClient jdbc;
    private final ProcessSettings settings;
    private final List<Job> jobs;
    private final List<Chore> chores;

    Workers(
            DataSource database,
            JdbcClient jdbc,
            ProcessSettings settings,
            Signals signals,
            List<Job> jobs,
            List<Chore> chores) {
        this.database = database;
        this.jdbc = jdbc;
        this.settings = settings;
        this.jobs = jobs;
        this.chores = chores;
        signals.listen(
                Jobs.DUE,
                lane -> Optional.ofNullable(schedulers.get(lane)).ifPresent(Scheduler::triggerCheckForDueExecutions),
                () -> schedulers.values().forEach(Scheduler::triggerCheckForDueExecutions));
    }

    @Override
    public void start() {
        for (Job.Lane lane : Job.Lane.values()) {
            List<Task<?>> tasks = new ArrayList<>();
            jobs.stream().filter(job -> job.type().lane() == lane).forEach(job -> tasks.add(task(job)));
            List<RecurringTask<Void>> recurring = lane == Job.Lane.GENERAL ? List.of(housekeeping()) : List.of();
            Scheduler scheduler = Scheduler.create(database, tasks)
                    .startTasks(recurring)
                    .tableName(lane.table())
                    .schedulerName(new SchedulerName.Fixed(UUID.randomUUID().toString()))
                    .threads(settings.threads(lane))
                    // Fetch as soon as one thread is free, and no job that would wait without heartbeats.
                    .pollUsingLockAndFetch(0.999, 1.0)
                    .pollingInterval(Duration.ofSeconds(1))
                    .heartbeatInterval(HEARTBEAT)
                    .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                    .shutdownMaxWait(settings.shutdownGrace())
                    .build();
            scheduler.start();
            schedulers.put(lane.name(), scheduler);
        }
    }

    private static Task<Void> task(Job job) {
        return Tasks.oneTime(job.type().name())
                .onFailure((failed, operations) -> {
                    long seconds = 1L << Math.min(failed.getExecution().consecutiveFailures, 16);
                    operations.reschedule(
                            failed, Instant.now().plusSeconds(Math.min(seconds, LONGEST_BACK_OFF_SECONDS)));
                })
                .execute((instance, context) -> {
                    String[] ids = instance.getId().split(" ", -1);
                    MDC.setContextMap(Map.of("tenant", ids[0], "subject", ids[1]));
                    try {
                        job.run(UUID.fromString(ids[0]), UUID.fromString(ids[1]));
                    } finally {
                        MDC.clear();
                    }
                });
    }

    private RecurringTask<Void> housekeeping() {
        return Tasks.recurring("housekeeping", Schedules.fixedDelay(Duration.ofHours(1)))
                .execute((instance, context) -> jdbc.sql("select id from tenants")
                        .query((row, number) -> row.getObject(1, UUID.class))
                        .list()
                        .forEach(this::tidy));
    }

    private void tidy(UUID tenant) {
        for (Chore chore : chores) {
            try {
                chore.tidy(tenant);
            } catch (RuntimeException e) {
                log.warn("A chore failed for tenant {}, and will run again in an hour", tenant, e);
            }
        }
    }

    @Override
    public void stop() {
        schedulers.values().forEach(Scheduler::pause);
        schedulers.values().parallelStream().forEach(Scheduler::stop);
        schedulers.clear();
    }

    @Override
    public boolean isRunning() {
        return !schedulers.isEmpty();
    }

    @Override
    public boolean isAutoStartup() {
        return settings.works();
    }
}
