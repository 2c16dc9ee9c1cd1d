package dev.fixproof.api.kitcheck;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Proof;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of a finding's kit on its unpatched source. Once it has ended, it has either a result or an error.
 *
 * @param result names held-out checks
 */
public record KitCheck(
        UUID id,
        @JsonIgnore long seq,
        UUID findingId,
        String sourceDigest,
        String kitDigest,
        @Nullable KitGrade result,
        Proof.@Nullable Fault error,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public boolean hasEnded() {
        return endedAt != null;
    }
}
