package dev.fixproof.core.experiment;

import dev.fixproof.core.sandbox.Isolation;

/** Ends an experiment before any code runs in a cell whose isolation was not confirmed. */
final class NotIsolated extends RuntimeException {
    private final transient Isolation isolation;

    NotIsolated(Isolation isolation) {
        this.isolation = isolation;
    }

    Isolation isolation() {
        return isolation;
    }
}
