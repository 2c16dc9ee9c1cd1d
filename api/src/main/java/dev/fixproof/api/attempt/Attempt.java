package dev.fixproof.api.attempt;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One try at a finding, which is never changed, with what came of it on the source and kit that it was written for.
 *
 * @param code why the fixer gave up, or why nothing came of the try
 * @param alertClosed null unless the kit's scanner reported the alert before the patch
 * @param firstAttempt it is this fixer's first patch or failure on the finding
 */
public record Attempt(
        UUID id,
        @JsonIgnore long seq,
        UUID findingId,
        Kind kind,
        String fixer,
        Usage usage,
        @Nullable String code,
        @Nullable String message,
        @Nullable UUID verificationId,
        Verification.@Nullable Status status,
        @Nullable Outcome outcome,
        List<Reason> reasons,
        @Nullable Trust trust,
        @Nullable Boolean alertClosed,
        long sandboxMillis,
        boolean authorCouldReadKit,
        boolean firstAttempt,
        @Nullable String sourceDigest,
        @Nullable String kitDigest,
        Instant createdAt) {

    /** What the fixer came back with. */
    public enum Kind {
        PATCH,
        /** It says that it can't fix the finding. */
        FAILURE,
        /** Something was spent and nothing came of it, as when a call to a model fails. It sets no verdict. */
        NO_RESULT
    }
}
