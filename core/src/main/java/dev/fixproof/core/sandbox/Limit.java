package dev.fixproof.core.sandbox;

/** A limit that tenant code can run into. */
public enum Limit {
    TIME,
    OUTPUT,
    MEMORY,
    PROCESSES,
    DISK
}
