package dev.fixproof.api.verdict;

/**
 * A finding has another verdict. Published in that transaction, which holds the finding's lock. An admin's reason is
 * free text that may name a held-out check, so it is not for fixers.
 */
public record VerdictChanged(String project, VerdictRecord verdict) {}
