package dev.fixproof.api.attempt;

import dev.fixproof.api.problem.Input;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Why a try gave no patch.
 *
 * @param fixer ignored from a fixer's token, whose attempts carry its own name
 */
public record Failure(
        @Schema(example = "patchbot") @Nullable String fixer,
        @Schema(example = "needs-redesign") String code,

        @Schema(example = "The query is built in a vendored library.")
        String message,

        @Nullable Usage usage) {

    public Failure {
        code = Input.text("code", code, 100);
        message = Input.text("message", message, 10_000);
    }
}
