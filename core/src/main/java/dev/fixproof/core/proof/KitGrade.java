package dev.fixproof.core.proof;

import dev.fixproof.core.proof.Proof.Explanation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a kit shows on the unpatched code alone. It names held-out checks throughout, so no fixer may see it.
 *
 * @param exploitable some attack fired, which confirms the finding
 * @param missing why no patch could be verified with this kit
 * @param warnings what would let a poor patch pass, or a good one fail
 * @param attacks those written in the kit, and of the generated ones those that fired
 */
public record KitGrade(
        Grade grade,
        boolean exploitable,
        String summary,
        List<Explanation> missing,
        List<String> warnings,
        Evidence.Side baseline,
        List<Attack> attacks,
        List<Generated> generated,
        List<Benign> benign,
        long sandboxMillis) {

    /** With an {@code UNUSABLE} kit nothing can be verified. A {@code WEAK} one has warnings. */
    public enum Grade {
        STRONG,
        WEAK,
        UNUSABLE
    }

    /** One attack on the unpatched code. */
    public record Attack(String name, boolean reported, boolean generated, Evidence.Trial trial) {}

    /** One {@code generate} entry. */
    public record Generated(String name, int cwe, int tried, int fired) {}

    /**
     * One benign check on the unpatched code.
     *
     * @param counts it can refute a patch
     * @param problem why it did not succeed
     * @param noise what differs between two starts, and so is ignored
     */
    public record Benign(
            String name,
            boolean counts,
            boolean succeeded,
            @Nullable String problem,
            List<String> noise,
            Evidence.Exchange exchange) {}

    public boolean canVerify() {
        return missing.isEmpty();
    }
}
