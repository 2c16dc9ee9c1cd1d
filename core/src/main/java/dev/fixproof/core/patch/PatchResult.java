package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.util.List;

/** What came of a patch: all of it applied, or none of it. */
public sealed interface PatchResult {

    /** The patched tree, every path that was added, changed or removed, and what had to be repaired on the way. */
    record Applied(Tree tree, List<RepoPath> changed, List<String> repairs) implements PatchResult {}

    /** Why nothing was applied, in words for the patch's author. */
    record Refused(String why) implements PatchResult {}
}
