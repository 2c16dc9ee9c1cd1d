package dev.fixproof.api.model;

import dev.fixproof.api.attempt.Usage;
import java.time.Duration;

/** What came of putting a question to a model. */
public sealed interface Answer {
    /** It answered, readably or not. Whoever takes this must store the usage with an attempt. */
    record Said(String text, Usage usage) implements Answer {}

    /** Ask again after the pause, with this count of the calls that have failed in a row. */
    record Later(Duration pause, int retries) implements Answer {}

    /** Asking again will not help. */
    record Stopped(boolean overBudget, String message) implements Answer {}
}
