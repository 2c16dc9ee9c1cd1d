package dev.fixproof.core.experiment;

import dev.fixproof.core.proof.Evidence.Health;

/** The code under test cannot go on. This is its own doing, never a fault of the sandbox. */
final class Setback extends Exception {
    private final Health health;
    private final String problem;

    /** The problem completes "The patched code ...". */
    Setback(Health health, String problem) {
        super(problem);
        this.health = health;
        this.problem = problem;
    }

    Health health() {
        return health;
    }

    String problem() {
        return problem;
    }
}
