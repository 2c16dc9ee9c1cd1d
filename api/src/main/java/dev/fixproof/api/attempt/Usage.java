package dev.fixproof.api.attempt;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What an attempt cost its fixer. What is unknown is null, not 0. */
public record Usage(
        @Schema(example = "some-model") @Nullable String model,
        @Schema(example = "5200") @Nullable Long inputTokens,
        @Schema(example = "310") @Nullable Long outputTokens,
        @Schema(example = "0.0187") @Nullable BigDecimal costUsd,
        @Schema(example = "8400") @Nullable Long durationMs) {

    public static final Usage UNKNOWN = new Usage(null, null, null, null, null);

    private static final long MOST = 10_000_000_000L;
    private static final BigDecimal HIGHEST_COST = BigDecimal.valueOf(1_000_000);
    private static final int MOST_DECIMALS = 30;

    public Usage {
        model = Input.optionalText("usage.model", model, 200);
        Input.range("usage.inputTokens", inputTokens, 0, MOST);
        Input.range("usage.outputTokens", outputTokens, 0, MOST);
        Input.range("usage.durationMs", durationMs, 0, MOST);
        if (costUsd != null
                && (Math.abs((long) costUsd.scale()) > MOST_DECIMALS
                        || costUsd.signum() < 0
                        || costUsd.compareTo(HIGHEST_COST) > 0)) {
            throw Problem.invalid("'usage.costUsd' must be from 0 to 1000000, with at most 30 decimals.");
        }
    }
}
