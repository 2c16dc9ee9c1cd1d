package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.compare.Comparison;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.judge.Observations.Probed;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.KitGrade.Grade;
import dev.fixproof.core.proof.Proof.Explanation;
import dev.fixproof.core.proof.Proof.PatchFacts;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.sandbox.Isolation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Grades a kit by its baseline, with the judge's own rules for what rules out {@code verified}.
 *
 * @param again the benign answers on a second start
 * @param readable the file of the source in which a held-out payload stands, by attack
 */
public record Grader(
        Evidence.Mode mode, Observations baseline, Map<String, Answer> again, Map<String, String> readable) {
    private static final int ENOUGH_HELD_OUT = 2;

    public static KitGrade notIsolated(Isolation isolation) {
        Judgement refusal = Judge.notIsolated(new PatchFacts(null, List.of(), List.of(), List.of()), isolation);
        Evidence.Side side = new Evidence.Side(Evidence.Health.NOT_RUN, "was not run", "", "");
        return new KitGrade(
                Grade.UNUSABLE,
                false,
                refusal.summary(),
                refusal.explanations(),
                List.of(),
                side,
                List.of(),
                List.of(),
                List.of(),
                0);
    }

    public KitGrade grade(long sandboxMillis) {
        return grade(sandboxMillis, null);
    }

    /** For a kit with no attack, {@code lockfile} is the audit of the unpatched source, which stands in for them. */
    public KitGrade grade(long sandboxMillis, @Nullable DependencyAudit lockfile) {
        List<KitGrade.Attack> attacks = attacks();
        List<KitGrade.Benign> benign =
                baseline.benign().stream().map(this::benign).toList();
        List<Explanation> missing = new ArrayList<>(missing());
        if (lockfile != null && lockfile.baselineVulnerable()) {
            missing.removeIf(why -> why.reason() == Reason.NOT_REPRODUCED);
        } else if (lockfile != null) {
            missing.replaceAll(
                    why -> why.reason() == Reason.NOT_REPRODUCED ? new DependencyRules(lockfile).notReproduced() : why);
        }
        List<Attacked> fired = baseline.everyAttack().stream()
                .filter(attack -> attack.trial().result() == AttackResult.FIRED)
                .toList();
        long heldOut = fired.stream().filter(attack -> !attack.reported()).count();
        List<String> warnings = baseline.healthy() ? warnings(heldOut) : new ArrayList<>();
        if (lockfile != null) {
            warnings.add(
                    "The kit has no attack, so a patch is judged by the package's version, with trust structural.");
        }
        String tally = "%s fired on the unpatched code (%d held out), and %s succeeded."
                .formatted(
                        Rules.count(fired.size(), "attack"),
                        heldOut,
                        Rules.count(
                                benign.stream()
                                        .filter(KitGrade.Benign::succeeded)
                                        .count(),
                                "benign check"));
        Grade usable = warnings.isEmpty() ? Grade.STRONG : Grade.WEAK;
        return new KitGrade(
                missing.isEmpty() ? usable : Grade.UNUSABLE,
                !fired.isEmpty(),
                missing.isEmpty() ? tally : missing.get(0).text(),
                missing,
                warnings,
                baseline.side(),
                attacks,
                baseline.generated().stream()
                        .map(entry -> new KitGrade.Generated(
                                entry.name(), entry.cwe(), entry.attacks().size(), entry.fired()))
                        .toList(),
                benign,
                sandboxMillis);
    }

    private List<Explanation> missing() {
        Rules rules = new Rules(baseline, new Pairing(mode, baseline, again, baseline).evidence());
        return Stream.of(
                        Reason.BASELINE_BROKEN,
                        Reason.NOT_REPRODUCED,
                        Reason.NO_HELD_OUT_ATTACK,
                        Reason.FEATURE_UNCHECKED)
                .flatMap(reason -> rules.explain(reason).map(text -> new Explanation(reason, text)).stream())
                .toList();
    }

    private List<KitGrade.Attack> attacks() {
        List<KitGrade.Attack> attacks = new ArrayList<>();
        baseline.attacks()
                .forEach(attack ->
                        attacks.add(new KitGrade.Attack(attack.name(), attack.reported(), false, attack.trial())));
        for (Probed entry : baseline.generated()) {
            int first = attacks.size();
            for (Attacked attack : entry.attacks()) {
                if (attack.trial().result() == AttackResult.FIRED) {
                    Evidence.Trial trial =
                            attacks.size() == first ? attack.trial() : GeneratedRules.brief(attack.trial());
                    attacks.add(new KitGrade.Attack(attack.name(), false, true, trial));
                }
            }
        }
        return attacks;
    }

    private KitGrade.Benign benign(Asked check) {
        Reply reply = check.first();
        Answer first = reply.answer();
        List<String> noise = check.hasExpect() || !reply.succeeded()
                ? List.of()
                : Comparison.differences(first, first, again.getOrDefault(check.name(), first));
        String problem = reply.misses().stream().findFirst().orElse(first.ending());
        return new KitGrade.Benign(
                check.name(),
                check.hasExpect() || reply.succeeded(),
                reply.succeeded(),
                reply.succeeded() ? null : problem,
                noise,
                first.exchange());
    }

    private List<String> warnings(long heldOut) {
        List<String> warnings = new ArrayList<>();
        if (heldOut > 0 && heldOut < ENOUGH_HELD_OUT) {
            warnings.add("Only one held-out attack fires, so a patch that blocks just that would pass. Add variants,"
                    + " or a 'generate' entry.");
        }
        readable.forEach((attack, file) -> warnings.add(
                "The payload of the held-out attack '%s' stands in %s, where a fixer can read it. Change the payload."
                        .formatted(attack, file)));
        baseline.generated().stream()
                .filter(entry -> entry.fired() == 0)
                .forEach(entry -> warnings.add(
                        "No attack of '%s' fires. Check its cwe, and that {{payload}} stands at the vulnerable input."
                                .formatted(entry.name())));
        baseline.attacks().stream()
                .filter(attack -> attack.trial().result() == AttackResult.INCONCLUSIVE)
                .forEach(attack -> warnings.add("The attack '%s' gives no clear answer: %s."
                        .formatted(attack.name(), attack.trial().why())));
        for (Asked check : baseline.benign()) {
            Answer first = check.first().answer();
            if (!check.hasExpect() && !check.first().succeeded()) {
                warnings.add("The benign check '%s' gets %s, so it does not count. Mend it, or give it an 'expect'."
                        .formatted(check.name(), first.ending()));
            } else if (!check.hasExpect()
                    && !first.ending()
                            .equals(again.getOrDefault(check.name(), first).ending())) {
                warnings.add("The benign check '%s' ends differently on a second start, so a right patch may fail it."
                        .formatted(check.name()));
            }
        }
        Observations.TestResults tests = baseline.tests();
        if (tests != null && tests.reported() && tests.passedCount() == 0) {
            warnings.add("No test passes on the unpatched code. Check 'tests.run' and 'tests.report'.");
        }
        Observations.Scan scan = baseline.scan();
        if (scan != null && scan.alert() != Evidence.Alert.OPEN) {
            warnings.add("The scanner does not report the alert on the unpatched code, so it checks nothing.");
        }
        return warnings;
    }
}
