package dev.fixproof.api.verification;

import dev.fixproof.core.proof.Outcome;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which verifications to list. Whatever is null does not filter. */
public record VerificationQuery(
        @Nullable UUID finding,
        @Nullable UUID attempt,
        @Nullable String project,
        @Nullable Outcome outcome,
        Verification.@Nullable Status status) {}
