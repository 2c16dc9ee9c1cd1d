package dev.fixproof.core.judge;

import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.BenignResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Proof.Explanation;
import dev.fixproof.core.proof.Proof.PatchFacts;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import dev.fixproof.core.sandbox.Isolation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns observations into an outcome. It does no I/O, and a patch is verified only when no rule finds a reason. */
public final class Judge {
    private Judge() {}

    public static Judgement decide(PatchFacts change, Pairing sides) {
        Evidence evidence = sides.evidence();
        return conclude(change, explain(sides, evidence), evidence);
    }

    /** For a kit that names a package. By {@code lockfile}, a vulnerable copy stands in for an attack that fired. */
    public static Judgement decide(PatchFacts change, Pairing sides, DependencyAudit audit, Proof.Method method) {
        boolean alone = method == Proof.Method.LOCKFILE;
        Evidence evidence = sides.evidence();
        DependencyRules rules = new DependencyRules(audit);
        List<Explanation> found = explain(sides, evidence);
        found.removeIf(explanation -> alone && explanation.reason() == Reason.NOT_REPRODUCED);
        found.addAll(rules.explain(alone));
        Judgement judgement = conclude(change, found, evidence);
        if (!alone || judgement.outcome() != Outcome.VERIFIED) {
            return judgement;
        }
        String summary = "%s, and %s still passed. No attack was replayed.".formatted(rules.change(), checks(evidence));
        return new Judgement(Outcome.VERIFIED, Trust.STRUCTURAL, summary, List.of(), evidence);
    }

    private static List<Explanation> explain(Pairing sides, Evidence evidence) {
        Rules rules = new Rules(sides.before(), evidence);
        List<Explanation> found = new ArrayList<>();
        for (Reason reason : Reason.values()) {
            rules.explain(reason).ifPresent(text -> found.add(new Explanation(reason, text)));
        }
        return found;
    }

    public static Judgement doesNotApply(PatchFacts change, String why) {
        return conclude(
                change,
                List.of(new Explanation(Reason.PATCH_DOES_NOT_APPLY, "The patch does not apply: " + why)),
                null);
    }

    public static Judgement notIsolated(PatchFacts change, Isolation isolation) {
        String unconfirmed = isolation.parts().stream()
                .filter(part -> !part.confirmed())
                .map(part -> "%s (%s)".formatted(part.name(), part.detail()))
                .collect(Collectors.joining("; "));
        String text = "No code was run, since the engine did not confirm: %s.".formatted(unconfirmed);
        return conclude(change, List.of(new Explanation(Reason.NOT_ISOLATED, text)), null);
    }

    private static Judgement conclude(PatchFacts change, List<Explanation> reasons, @Nullable Evidence evidence) {
        List<Explanation> found = new ArrayList<>(reasons);
        suppression(change).ifPresent(found::add);
        found.sort(Comparator.comparing(Explanation::reason));
        if (found.isEmpty() && evidence != null) {
            return new Judgement(Outcome.VERIFIED, Trust.VERIFIED, tally(evidence), List.of(), evidence);
        }
        String summary = found.get(0).text();
        return found.stream().anyMatch(explanation -> explanation.reason().refutes())
                ? new Judgement(Outcome.NOT_VERIFIED, Trust.FAILED, summary, List.copyOf(found), evidence)
                : new Judgement(
                        Outcome.INSUFFICIENT_EVIDENCE,
                        trustShortOfProof(evidence),
                        summary,
                        List.copyOf(found),
                        evidence);
    }

    private static Optional<Explanation> suppression(PatchFacts change) {
        return Rules.firstOf(
                        change.suppressions(), first -> "The patch tells a scanner to look away: " + first, "marker")
                .map(text -> new Explanation(Reason.SUPPRESSION_ADDED, text));
    }

    private static Trust trustShortOfProof(@Nullable Evidence evidence) {
        if (evidence == null || evidence.baseline().health() != Health.HEALTHY) {
            return Trust.FAILED;
        }
        Evidence.Scanner scanner = evidence.scanner();
        return scanner != null && scanner.closed() ? Trust.STRUCTURAL : Trust.SYNTAX_ONLY;
    }

    private static String tally(Evidence evidence) {
        List<Evidence.Attack> stopped = evidence.attacks().stream()
                .filter(attack -> attack.before().result() == AttackResult.FIRED)
                .toList();
        long heldOut = stopped.stream().filter(attack -> !attack.reported()).count();
        return "%s stopped working (%d held out), and %s still passed."
                .formatted(Rules.count(stopped.size(), "attack"), heldOut, checks(evidence));
    }

    private static String checks(Evidence evidence) {
        long benign = evidence.benign().stream()
                .filter(check -> check.result() == BenignResult.PASSED)
                .count();
        Evidence.Tests tests = evidence.tests();
        int testCount = tests == null ? 0 : tests.passedBefore();
        return Rules.count(benign, "benign check") + (testCount == 0 ? "" : " and " + Rules.count(testCount, "test"));
    }
}
