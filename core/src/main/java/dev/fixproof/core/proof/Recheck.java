package dev.fixproof.core.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a hole is closed in one tree. It names held-out checks, so it is never shown to a fixer.
 *
 * @param findings each thing that stands against {@code still-fixed}, as a sentence, the gravest first
 * @param attacks those that fired or gave no clear answer
 * @param side null if no code was run
 */
public record Recheck(
        Result result,
        String summary,
        List<String> findings,
        List<Attack> attacks,
        Evidence.@Nullable Side side,
        long sandboxMillis) {

    /** {@code UNKNOWN} is whatever is neither shown open nor shown fixed, such as a target that does not start. */
    public enum Result {
        STILL_FIXED,
        OPEN,
        UNKNOWN
    }

    /** One attack's trial. */
    public record Attack(String name, Evidence.Trial trial) {}

    public static Recheck unknown(String why) {
        return new Recheck(Result.UNKNOWN, why, List.of(why), List.of(), null, 0);
    }
}
