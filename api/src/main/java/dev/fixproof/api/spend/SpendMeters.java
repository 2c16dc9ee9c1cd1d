package dev.fixproof.api.spend;

import dev.fixproof.api.attempt.UsageRecorded;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Tokens and cost across all tenants. A model's name is a tenant's own text, so it is no label. */
@Component
class SpendMeters {
    private final Counter inputTokens;
    private final Counter outputTokens;
    private final Counter cost;

    SpendMeters(MeterRegistry meters) {
        this.inputTokens = meters.counter("fixproof.tokens", "direction", "input");
        this.outputTokens = meters.counter("fixproof.tokens", "direction", "output");
        this.cost = meters.counter("fixproof.cost.usd");
    }

    @TransactionalEventListener
    void count(UsageRecorded recorded) {
        add(inputTokens, recorded.usage().inputTokens());
        add(outputTokens, recorded.usage().outputTokens());
        add(cost, recorded.usage().costUsd());
    }

    private static void add(Counter counter, @Nullable Number amount) {
        if (amount != null) {
            counter.increment(amount.doubleValue());
        }
    }
}
