package dev.fixproof.api.attempt;

import dev.fixproof.api.finding.Finding;

/** A fixer has given up on a finding. Published in that transaction, which holds the finding's lock. */
public record FailureReported(Attempt attempt, Finding finding) {}
