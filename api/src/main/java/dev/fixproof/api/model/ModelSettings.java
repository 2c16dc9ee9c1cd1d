package dev.fixproof.api.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The operator's model, and how any model is called.
 *
 * @param retries how often a time-out, a 429 or a 5xx is tried again, each time after twice the delay
 */
@ConfigurationProperties("fixproof.llm")
record ModelSettings(
        @DefaultValue("") String baseUrl,
        @DefaultValue("") String model,
        @DefaultValue("") String apiKey,
        @DefaultValue List<String> prices,

        @DefaultValue("180s") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout,

        @DefaultValue("8192") int maxOutputTokens,
        @DefaultValue("8") int retries,

        @DefaultValue("2s") @DurationUnit(ChronoUnit.SECONDS)
        Duration retryDelay,

        @DefaultValue("500000") long findingTokens,
        @DefaultValue("50000000") long monthTokens,
        @Nullable BigDecimal findingUsd,
        @Nullable BigDecimal monthUsd) {

    Budget budget() {
        return new Budget(findingTokens, monthTokens, findingUsd, monthUsd);
    }

    @Override
    public String toString() {
        return "ModelSettings";
    }
}
