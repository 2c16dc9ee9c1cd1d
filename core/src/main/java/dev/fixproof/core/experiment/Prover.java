package dev.fixproof.core.experiment;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;

/** Proves or refutes patches. One instance serves any number of threads and tenants. */
public final class Prover {
    private final Sandbox sandbox;
    private final Baselines baselines = new Baselines();

    public Prover(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Never throws: a fault of our own gives the outcome {@code error}. An interrupt cancels the proof. */
    public Proof prove(ProofRequest request, Progress progress) {
        return new Experiment(sandbox, baselines, request, progress).run();
    }

    /** Starts, without waiting, the cells that the baseline and so many patches will need. */
    public void prepare(String tenant, Tree source, Kit kit, int patches) {
        Tree unpatched = KitCopies.removeFrom(source, kit);
        new Bench(sandbox, tenant, kit, unpatched, Progress.Side.BASELINE, Progress.NONE).prepare(patches + 1);
    }
}
