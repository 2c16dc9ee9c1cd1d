package dev.fixproof.core.sandbox;

import java.util.Map;

/**
 * The shape of a cell. It holds nothing of one proof, so that cells can be started ahead of need.
 *
 * @param tenant a relay is only ever used again for the same tenant
 * @param sourceRoom bytes added to {@code /app} and to the app's memory, since a tmpfs counts as memory
 * @param services image by service name
 */
public record CellSpec(
        String tenant, String image, Limits limits, long sourceRoom, Map<String, String> services, KitPlace kitPlace) {

    private static final long SMALL_SOURCE = 8L << 20;
    private static final long ROOM_STEP = 64L << 20;

    /** Which container has a {@code /kit}. */
    public enum KitPlace {
        NOWHERE,
        APP,
        SCRIPTS
    }

    /** Rounded in coarse steps, so that most sources share one shape. */
    public static long roomFor(long sourceBytes) {
        return sourceBytes <= SMALL_SOURCE ? 0 : (sourceBytes / ROOM_STEP + 1) * ROOM_STEP;
    }
}
