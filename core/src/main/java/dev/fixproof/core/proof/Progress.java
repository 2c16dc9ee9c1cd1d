package dev.fixproof.core.proof;

/** Hears what a proof is doing, from any thread. A step never names a check, so anyone may see it. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (side, step) -> {};

    /** The two sides of the experiment. */
    enum Side {
        BASELINE,
        PATCHED
    }

    /** What a side is doing. */
    enum Step {
        PREPARING,
        INSTALLING,
        BUILDING,
        STARTING,
        BENIGN_CHECKS,
        ATTACKS,
        BENIGN_CHECKS_AGAIN,
        TESTS,
        SCANNER,
        DONE
    }

    void step(Side side, Step step);
}
