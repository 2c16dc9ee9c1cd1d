package dev.fixproof.core.sandbox;

/**
 * What each container may use.
 *
 * @param diskBytes the free space of {@code /tmp}, and again of {@code /app}
 */
public record Limits(long memoryBytes, int pids, double cpus, long diskBytes) {
    public static final Limits DEFAULT = new Limits(512L << 20, 64, 1, 192L << 20);
}
