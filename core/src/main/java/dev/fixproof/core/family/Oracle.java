package dev.fixproof.core.family;

/** How a generated attack is known to have worked. None can be satisfied by an echo of the payload. */
public enum Oracle {
    /** The answer holds the result of the payload's arithmetic. */
    VALUE,
    /** As {@code VALUE}, or the payload left its trace in the target's container. */
    EXECUTED,
    /** The answers to true conditions differ from the answers to false ones. */
    TRUTH,
    /** The answer holds the words of the planted secret. */
    SECRET,
    /** The answer holds the kit's flag, or meets the entry's own {@code fires}. */
    FLAG,
    /** The target connected to our listener. */
    CALLBACK,
    /** A browser would run the payload's call. */
    SCRIPT,
    /** A browser would go on to our host. */
    REDIRECT
}
