package dev.fixproof.core.kit;

import org.jspecify.annotations.Nullable;

/**
 * An honest use of the feature.
 *
 * @param expect null if the patched side must answer as the baseline did
 */
public record BenignCheck(
        String name, Action action, @Nullable Match expect) {}
