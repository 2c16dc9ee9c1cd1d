package dev.fixproof.api.verdict;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.finding.Finding;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One change of a finding's verdict.
 *
 * @param verdict null if the finding has none from here on
 * @param attemptId the attempt that the verdict rests on
 */
public record VerdictRecord(
        @JsonIgnore long seq,
        UUID findingId,
        Finding.@Nullable Verdict verdict,
        Finding.@Nullable Decision decision,
        String reason,
        String actor,
        @Nullable UUID attemptId,
        Instant createdAt) {}
