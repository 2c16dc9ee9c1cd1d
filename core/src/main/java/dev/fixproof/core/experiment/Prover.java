package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.dependency.Dependencies;
import dev.fixproof.core.dependency.DependencyRule;
import dev.fixproof.core.dependency.Resolved;
import dev.fixproof.core.install.InstallSettings;
import dev.fixproof.core.install.Installer;
import dev.fixproof.core.judge.Grader;
import dev.fixproof.core.judge.Observations;
import dev.fixproof.core.judge.Rechecker;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.kit.ReadablePayloads;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Recheck;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proves or refutes patches. One instance serves any number of threads and tenants. */
public final class Prover {
    private final Sandbox sandbox;
    private final Installer installer;
    private final Baselines baselines = new Baselines();

    /** Installs are allowed what this process's environment says. */
    public Prover(Sandbox sandbox) {
        this(sandbox, InstallSettings.from(System.getenv(), List.of()));
    }

    public Prover(Sandbox sandbox, InstallSettings installs) {
        this.sandbox = sandbox;
        this.installer = new Installer(installs);
    }

    /** Never throws: a fault of our own gives the outcome {@code error}. An interrupt cancels the proof. */
    public Proof prove(ProofRequest request, Progress progress) {
        return new Experiment(sandbox, installer, baselines, request, progress).run();
    }

    /**
     * Runs the unpatched side alone, and says what the kit could prove. A proof that follows reuses that run.
     *
     * @throws dev.fixproof.core.fault.FixproofException on a fault of our own, or an interrupt
     */
    public KitGrade grade(String tenant, Tree source, Kit kit, Progress progress) {
        Tree unpatched = KitCopies.removeFrom(source, kit);
        Map<String, String> images = kit.images().stream().collect(Collectors.toMap(image -> image, sandbox::imageId));
        Baseline baseline = baselines.join(
                new Baselines.Key(tenant, unpatched.digest(), kit.digest(), images),
                progress,
                audience -> new Bench(sandbox, installer, tenant, kit, unpatched, Progress.Side.BASELINE, audience));
        try {
            Map<String, String> readable = ReadablePayloads.in(unpatched, kit);
            Observations observed = baseline.await().observations();
            boolean compares = observed.healthy() && observed.benign().stream().anyMatch(check -> !check.hasExpect());
            Map<String, Answer> again = compares ? baseline.askAgain() : Map.of();
            DependencyAudit lockfile = kit.method() == Proof.Method.LOCKFILE ? auditOf(baseline.bench()) : null;
            return new Grader(baseline.bench().mode(), observed, again, readable)
                    .grade(baseline.bench().takeMillis(), lockfile);
        } catch (NotIsolated refusal) {
            return Grader.notIsolated(refusal.isolation());
        } finally {
            baselines.leave(baseline, progress);
        }
    }

    /**
     * Runs the kit's attacks and benign checks against one tree, held to what a patched side is held to.
     *
     * @throws dev.fixproof.core.fault.FixproofException on a fault of our own, or an interrupt
     */
    public Recheck recheck(String tenant, Tree source, Kit kit, Progress progress) {
        Tree tree = KitCopies.removeFrom(source, kit);
        Bench bench = new Bench(sandbox, installer, tenant, kit, tree, Progress.Side.PATCHED, progress);
        Observations observed;
        try (CheckRun checks = new CheckRun(bench)) {
            bench.install();
            observed = checks.observe(CompletableFuture.completedFuture(true));
        } catch (NotIsolated refusal) {
            return Recheck.unknown(Grader.notIsolated(refusal.isolation()).summary());
        }
        return Rechecker.decide(observed, auditOf(bench), bench.takeMillis());
    }

    private static @Nullable DependencyAudit auditOf(Bench side) {
        DependencyRule rule = side.kit().dependency();
        Resolved installed = new Resolved(side.installed().files());
        return rule == null ? null : Dependencies.audit(rule, side.tree(), side.tree(), installed, installed);
    }

    /** Starts, without waiting, the cells that the baseline and so many patches will need. */
    public void prepare(String tenant, Tree source, Kit kit, int patches) {
        Tree unpatched = KitCopies.removeFrom(source, kit);
        new Bench(sandbox, installer, tenant, kit, unpatched, Progress.Side.BASELINE, Progress.NONE)
                .prepare(patches + 1);
    }
}
