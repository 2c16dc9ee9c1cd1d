package dev.fixproof.core.sandbox;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a command ended.
 *
 * @param code null if it was stopped, or its code was never learnt
 * @param limitsHit the limits that were run into while it ran
 * @param stderr the last 8 KiB
 */
public record Exit(@Nullable Integer code, Set<Limit> limitsHit, String stderr) {

    public boolean succeeded() {
        return code != null && code == 0;
    }
}
