package dev.fixproof.api.fixer;

import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a fixer learns from a kit or a proof is built here, by naming what may be shown. A field that is
 * added to either stays hidden until it is named.
 */
public final class FixerView {
    private FixerView() {}

    /**
     * What a fixer works from, besides the source.
     *
     * @param attemptsLeft against the current kit; null for a caller whose attempts are not capped
     */
    public record Brief(
            Finding finding,
            List<Attack> reportedAttacks,
            @Nullable Integer attemptsLeft) {}

    /** What a fixer learns of a proof, besides its outcome, reasons and trust. Its sentences are fixed ones. */
    public record Result(
            String summary,
            Proof.PatchFacts change,
            @Nullable String buildLog,
            Proof.@Nullable Fault error,
            Proof.Method method,
            @Nullable DependencyAudit dependency) {}

    public static Brief brief(Finding finding, @Nullable Kit kit, @Nullable Integer attemptsLeft) {
        return new Brief(finding, kit == null ? List.of() : kit.reportedAttacks(), attemptsLeft);
    }

    public static Tree source(Tree source, @Nullable Kit kit) {
        if (kit == null && source.file(Kit.MANIFEST).isPresent()) {
            throw new Problem(
                    ProblemType.CONFLICT,
                    "The source has a kit at its root, whose files can't be left out until the finding has that kit.");
        }
        return kit == null ? KitCopies.removeFolders(source) : KitCopies.removeFrom(source, kit);
    }

    public static Result result(Proof proof) {
        String summary =
                switch (proof.outcome()) {
                    case VERIFIED ->
                        proof.method() == Proof.Method.LOCKFILE
                                ? "The vulnerable version is gone, and the feature still works. No attack was replayed."
                                : "The attacks no longer work, and the feature still does.";
                    case NOT_VERIFIED, INSUFFICIENT_EVIDENCE ->
                        proof.reasons().stream().map(Reason::meaning).collect(Collectors.joining(" "));
                    case ERROR -> "The proof did not run to its end, which says nothing of the patch.";
                };
        Evidence evidence = proof.evidence();
        Proof.Fault fault = proof.error();
        return new Result(
                summary + (proof.subject().kitDraftedBy() == null ? "" : " The kit has model-drafted checks."),
                proof.change(),
                evidence == null ? null : evidence.patched().buildLog(),
                // A fault's own message may quote the check that was running.
                fault == null ? null : new Proof.Fault(fault.cause(), summary),
                proof.method(),
                proof.dependency());
    }
}
