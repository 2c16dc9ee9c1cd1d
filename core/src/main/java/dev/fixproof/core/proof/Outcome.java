package dev.fixproof.core.proof;

/** What a proof says of a patch. {@code ERROR} says nothing of it. */
public enum Outcome {
    VERIFIED,
    NOT_VERIFIED,
    INSUFFICIENT_EVIDENCE,
    ERROR
}
