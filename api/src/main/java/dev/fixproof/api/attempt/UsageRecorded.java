package dev.fixproof.api.attempt;

/** An attempt's usage is stored. Published in that transaction. */
public record UsageRecorded(Usage usage) {}
