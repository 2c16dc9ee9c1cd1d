package dev.fixproof.api.verification;

import dev.fixproof.api.finding.Finding;

/**
 * A verification has its outcome, or was cancelled. Published once, in that transaction, which holds the finding's
 * lock. It carries nothing that is held out.
 */
public record VerificationEnded(Verification verification, Finding finding) {}
