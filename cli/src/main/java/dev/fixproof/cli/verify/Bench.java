package dev.fixproof.cli.verify;

import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.TreeFile;

/** Where the patches of one run are proven, against one source and one kit. Safe for many threads. */
interface Bench extends AutoCloseable {

    /** An infrastructure fault is a proof with the outcome {@code error}. */
    Proof prove(TreeFile patch, Progress progress);

    /** May be called twice: the second call waits for the first. */
    @Override
    void close();
}
