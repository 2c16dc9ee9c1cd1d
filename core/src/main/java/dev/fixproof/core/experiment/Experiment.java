package dev.fixproof.core.experiment;

import dev.fixproof.core.dependency.Dependencies;
import dev.fixproof.core.dependency.DependencyRule;
import dev.fixproof.core.dependency.Resolved;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.install.Installer;
import dev.fixproof.core.judge.Judge;
import dev.fixproof.core.judge.Judgement;
import dev.fixproof.core.judge.Observations;
import dev.fixproof.core.judge.Pairing;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.patch.SuppressionAudit;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Proof.PatchFacts;
import dev.fixproof.core.proof.Trust;
import dev.fixproof.core.proof.Version;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** One patch's way from text to proof: apply it, run both sides at once, and hand what they showed to the judge. */
final class Experiment {
    private static final Observations IGNORED = new Observations(
            new Evidence.Side(Evidence.Health.NOT_RUN, "was not judged, as the baseline is broken", "", ""),
            List.of(),
            List.of(),
            List.of(),
            null,
            null);

    private final Sandbox sandbox;
    private final Installer installer;
    private final Baselines baselines;
    private final ProofRequest request;
    private final Kit kit;
    private final Progress progress;

    // What is known so far. A proof that ends in an error still says this much.
    private final Map<String, String> images = new TreeMap<>();
    private PatchFacts change = new PatchFacts(null, List.of(), List.of(), List.of());
    private String patchDigest = "";
    private String sourceDigest = "";
    private String kitDigest = "";
    private @Nullable String patchedDigest;
    private @Nullable Isolation isolation;
    private @Nullable DependencyAudit dependency;
    private long sandboxMillis;

    Experiment(Sandbox sandbox, Installer installer, Baselines baselines, ProofRequest request, Progress progress) {
        this.sandbox = sandbox;
        this.installer = installer;
        this.baselines = baselines;
        this.request = request;
        this.kit = request.kit();
        this.progress = progress;
    }

    Proof run() {
        try {
            return proof(judgement(), null);
        } catch (NotIsolated refusal) {
            isolation = refusal.isolation();
            return proof(Judge.notIsolated(change, refusal.isolation()), null);
        } catch (FixproofException fault) {
            return error(fault.code(), fault.getMessage());
        } catch (RuntimeException bug) {
            System.getLogger(Experiment.class.getName()).log(System.Logger.Level.ERROR, "A proof failed", bug);
            return error(
                    ErrorCode.INTERNAL,
                    "Fixproof itself failed: " + bug.getClass().getName());
        }
    }

    private Judgement judgement() {
        byte[] patch = request.patch().bytes();
        patchDigest = DigestUtils.sha256Hex(patch);
        Tree source = KitCopies.removeFrom(request.source(), kit);
        sourceDigest = source.digest();
        kitDigest = kit.digest();
        PatchResult result = Patches.apply(source, patch);
        if (result instanceof PatchResult.Refused refused) {
            change = new PatchFacts(refused.why(), List.of(), List.of(), List.of());
            return Judge.doesNotApply(change, refused.why());
        }
        PatchResult.Applied applied = (PatchResult.Applied) result;
        change = new PatchFacts(
                null,
                applied.changed().stream().map(RepoPath::value).toList(),
                applied.repairs(),
                SuppressionAudit.added(source, applied.tree(), applied.changed()));
        kit.images().forEach(image -> images.put(image, sandbox.imageId(image)));
        Pairing sides = runBothSides(source, applied.tree());
        return dependency == null ? Judge.decide(change, sides) : Judge.decide(change, sides, dependency, kit.method());
    }

    private Pairing runBothSides(Tree source, Tree patchedTree) {
        Bench patched = bench(patchedTree, Progress.Side.PATCHED, progress);
        Baselines.Key key = new Baselines.Key(request.tenant(), sourceDigest, kitDigest, Map.copyOf(images));
        Baseline baseline = baselines.join(key, progress, audience -> bench(source, Progress.Side.BASELINE, audience));
        try (Tasks tasks = new Tasks()) {
            Future<SideRun> after = tasks.start(() -> SideRun.of(patched, source, baseline.answered()));
            patchedDigest = patchedTree.digest();
            Observations before = baseline.await().observations();
            isolation = baseline.bench().isolation();
            if (!before.healthy()) {
                auditDependency(source, patchedTree, Resolved.NOTHING, Resolved.NOTHING);
                return new Pairing(patched.mode(), before, Map.of(), IGNORED);
            }
            Pairing sides = new Pairing(
                    patched.mode(), before, Map.of(), Tasks.join(after).observations());
            isolation = patched.isolation();
            auditDependency(
                    source,
                    patchedTree,
                    new Resolved(baseline.bench().installed().files()),
                    new Resolved(patched.installed().files()));
            return baseline.withNoiseKnown(sides);
        } finally {
            sandboxMillis = patched.takeMillis() + baseline.bench().takeMillis();
            baselines.leave(baseline, progress);
        }
    }

    private void auditDependency(Tree source, Tree patchedTree, Resolved before, Resolved after) {
        DependencyRule rule = kit.dependency();
        if (rule != null) {
            dependency = Dependencies.audit(rule, source, patchedTree, before, after);
        }
    }

    private Bench bench(Tree tree, Progress.Side side, Progress audience) {
        return new Bench(sandbox, installer, request.tenant(), kit, tree, side, audience);
    }

    private Proof error(ErrorCode cause, String message) {
        return proof(
                new Judgement(Outcome.ERROR, Trust.FAILED, message, List.of(), null), new Proof.Fault(cause, message));
    }

    private Proof proof(Judgement judgement, Proof.@Nullable Fault fault) {
        String draftedBy = request.kit().draftedBy();
        return new Proof(
                judgement.outcome(),
                judgement.reasons(),
                judgement.trust(),
                judgement.summary() + (draftedBy == null ? "" : " The kit has model-drafted checks."),
                judgement.explanations(),
                change,
                judgement.evidence(),
                isolation,
                new Proof.Subject(
                        Version.CURRENT, sourceDigest, kitDigest, patchDigest, patchedDigest, images, draftedBy),
                fault,
                sandboxMillis,
                kit.method(),
                dependency);
    }
}
