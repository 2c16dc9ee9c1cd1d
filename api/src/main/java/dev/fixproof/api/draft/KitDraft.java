package dev.fixproof.api.draft;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A model's try at a kit's checks. The counts tell of held-out checks, so only those who may read kits see one.
 *
 * @param dropped checks that were malformed, captured no flag, or did not succeed
 */
public record KitDraft(
        UUID id,
        @JsonIgnore UUID turn,
        UUID findingId,
        Status status,
        @Nullable String message,
        @Nullable String model,
        int keptAttacks,
        int keptBenign,
        int dropped,
        @JsonIgnore String sourceDigest,
        @JsonIgnore String kitDigest,
        @JsonIgnore List<String> files,
        @JsonIgnore int retries,
        @JsonIgnore @Nullable Checks checks,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** Once it is done, its checks are in the finding's kit. */
    public enum Status {
        ASKING,
        GRADING,
        DONE,
        FAILED
    }
}
