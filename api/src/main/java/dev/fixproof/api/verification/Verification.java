package dev.fixproof.api.verification;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of the proof for one patch. All of it but {@code proof} is safe to show the patch's fixer.
 *
 * @param outcome null until it ends
 * @param proof the whole proof with its evidence: only when one verification is fetched, by a caller who may read kits
 */
public record Verification(
        UUID id,
        @JsonIgnore long seq,
        UUID findingId,
        UUID attemptId,
        String project,
        String fixer,
        Status status,
        @Nullable Steps progress,
        @Nullable Outcome outcome,
        List<Reason> reasons,
        @Nullable Trust trust,
        @JsonUnwrapped FixerView.@Nullable Result result,
        String sourceDigest,
        String kitDigest,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        long sandboxMillis,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Proof proof) {

    /** Where it is. A cancelled one has the outcome {@code error}. */
    public enum Status {
        QUEUED,
        RUNNING,
        DONE,
        CANCELLED
    }

    /** What each side is doing. */
    public record Steps(Progress.@Nullable Step baseline, Progress.@Nullable Step patched) {}

    public boolean hasEnded() {
        return endedAt != null;
    }
}
