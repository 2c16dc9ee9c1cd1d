package dev.fixproof.core.dependency;

import dev.fixproof.core.tree.Tree;

/** The files that really installing one side's packages added or changed, at their paths in the source. */
public record Resolved(Tree files) {
    public static final Resolved NOTHING = new Resolved(Tree.EMPTY);
}
