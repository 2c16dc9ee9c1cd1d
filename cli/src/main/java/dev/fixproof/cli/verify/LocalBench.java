package dev.fixproof.cli.verify;

import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.install.InstallSettings;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;

/** Proves on this machine. The patches share one prover, and so one run of the baseline. */
final class LocalBench implements Bench {
    private final Sandbox sandbox;
    private final Prover prover;
    private final Tree source;
    private final Kit kit;

    /** Prepares for the first few patches only: later ones take over their relays, which is cheaper than new ones. */
    LocalBench(Sandbox sandbox, InstallSettings installs, Tree source, Kit kit, int atOnce) {
        this.sandbox = sandbox;
        this.prover = new Prover(sandbox, installs);
        this.source = source;
        this.kit = kit;
        prover.prepare(LocalSandbox.TENANT, source, kit, atOnce);
    }

    @Override
    public Proof prove(TreeFile patch, Progress progress) {
        ProofRequest request = new ProofRequest(LocalSandbox.TENANT, source, kit, patch);
        Proof proof = prover.prove(request, progress);
        return deservesAnotherTry(proof) ? prover.prove(request, progress) : proof;
    }

    @Override
    public void close() {
        sandbox.close();
    }

    /** A container may be lost by accident. A missing engine or image would be just as missing a moment later. */
    private static boolean deservesAnotherTry(Proof proof) {
        return proof.error() != null && proof.error().cause() == ErrorCode.CONTAINER_LOST && !ExitHook.isInterrupted();
    }
}
