package dev.fixproof.core.kit;

import org.jspecify.annotations.Nullable;

/**
 * How to tell that an attack succeeded.
 *
 * @param match set when, and only when, the sign is {@code MATCH}
 */
public record Fires(Sign sign, @Nullable Match match) {

    /** The kinds of evidence. */
    public enum Sign {
        FLAG,
        MARKER,
        TIMEOUT,
        MATCH
    }
}
