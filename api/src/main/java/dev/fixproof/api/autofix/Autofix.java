package dev.fixproof.api.autofix;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of the fix loop on one finding. Nothing in it is held out.
 *
 * @param cause why it needs a person, or was cancelled
 * @param automatic a project's self-healing policy started it
 * @param attempts the model's answers so far; a call that failed is not one
 * @param verificationId of its latest patch
 */
public record Autofix(
        UUID id,
        @JsonIgnore long seq,
        @JsonIgnore UUID turn,
        UUID findingId,
        String project,
        Status status,
        @Nullable Cause cause,
        @Nullable String message,
        String startedBy,
        boolean automatic,
        int maxAttempts,
        int maxEdits,
        int attempts,
        @JsonIgnore int retries,
        @Nullable UUID verificationId,
        String sourceDigest,
        String kitDigest,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** The first three are steps, and the rest are ends. */
    public enum Status {
        CONFIRMING,
        ASKING,
        PROVING,
        FIXED,
        NOT_FIXABLE,
        NEEDS_PERSON,
        CANCELLED
    }

    /** None of these sets a verdict. */
    public enum Cause {
        NOT_CONFIRMED,
        ATTEMPTS_SPENT,
        BUDGET_SPENT,
        MODEL_FAILED,
        PROOF_FAILED,
        FINDING_CHANGED,
        BY_HAND
    }

    public boolean hasEnded() {
        return endedAt != null;
    }
}
