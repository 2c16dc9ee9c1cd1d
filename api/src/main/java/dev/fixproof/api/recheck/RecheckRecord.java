package dev.fixproof.api.recheck;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fixproof.core.proof.Recheck;
import dev.fixproof.core.proof.Recheck.Result;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One fixed finding's kit, run against its project's new source.
 *
 * @param result null until it ends; {@code open} means that the finding was reopened
 * @param report only for a caller who may read kits
 */
public record RecheckRecord(
        UUID id,
        @JsonIgnore long seq,
        UUID findingId,
        String sourceDigest,
        @Nullable Result result,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Recheck report,
        Instant createdAt,
        @Nullable Instant endedAt) {}
