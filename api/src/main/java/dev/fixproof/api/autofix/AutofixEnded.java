package dev.fixproof.api.autofix;

/** A loop has ended. Published in that transaction, which holds the finding's lock. */
public record AutofixEnded(Autofix autofix) {}
