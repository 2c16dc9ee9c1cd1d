package dev.fixproof.core.experiment;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;

/**
 * One patch to prove.
 *
 * @param tenant nothing is shared or cached across tenants
 */
public record ProofRequest(String tenant, Tree source, Kit kit, TreeFile patch) {}
