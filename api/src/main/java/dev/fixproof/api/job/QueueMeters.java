package dev.fixproof.api.job;

import dev.fixproof.core.json.Words;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** How far behind the workers are. Jobs that wait on their own tenant's cap are left out: more workers would not help them. */
@Component
class QueueMeters implements MeterBinder {
    private final JdbcClient jdbc;

    QueueMeters(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Job.Lane lane : Job.Lane.values()) {
            Gauge.builder(
                            "fixproof.queue.age",
                            () -> due(lane, "coalesce(extract(epoch from now() - min(execution_time)), 0)"))
                    .description("How long the oldest due job has waited for a worker")
                    .baseUnit("seconds")
                    .tag("lane", Words.of(lane))
                    .register(registry);
            Gauge.builder("fixproof.queue.length", () -> due(lane, "count(*)"))
                    .description("Due jobs that wait for a worker")
                    .tag("lane", Words.of(lane))
                    .register(registry);
        }
    }

    private double due(Job.Lane lane, String aggregate) {
        return jdbc.sql("select %s from %s where not picked and execution_time <= now()"
                        .formatted(aggregate, lane.table()))
                .query(Double.class)
                .single();
    }
}
