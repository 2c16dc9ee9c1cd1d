package dev.fixproof.core.proof;

/** How far a patch got, from best to worst. */
public enum Trust {
    VERIFIED,
    STRUCTURAL,
    SYNTAX_ONLY,
    FAILED
}
