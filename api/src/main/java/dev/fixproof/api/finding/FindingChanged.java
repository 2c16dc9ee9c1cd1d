package dev.fixproof.api.finding;

import dev.fixproof.api.access.Caller;

/** A finding has a new source or kit. Published in that transaction, which holds the finding's lock. */
public record FindingChanged(Finding finding, Part part, Caller by) {

    /** What was replaced. */
    public enum Part {
        SOURCE,
        KIT
    }
}
