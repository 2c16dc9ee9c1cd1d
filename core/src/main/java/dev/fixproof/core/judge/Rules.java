package dev.fixproof.core.judge;

import static java.util.stream.Collectors.toSet;

import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.BenignResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One rule for each reason that an experiment can give. Each returns the sentence that says why it applies. */
record Rules(Observations baseline, Evidence evidence) {

    Optional<String> explain(Reason reason) {
        if (!baseline.healthy()) {
            return when(
                    reason == Reason.BASELINE_BROKEN,
                    "The unpatched code %s.".formatted(baseline.side().problem()));
        }
        return switch (reason) {
            case TARGET_BROKEN ->
                patchedSide(Set.of(Health.BUILD_FAILED, Health.START_FAILED, Health.DIED, Health.NOT_RUN));
            case FLAG_REMOVED -> patchedSide(Set.of(Health.FLAG_NOT_PLANTED, Health.FLAG_NOT_READ));
            case ATTACK_SUCCEEDED -> attackSucceeded();
            case REGRESSION -> regression();
            case ALERT_STILL_OPEN -> alertStillOpen();
            case NOT_REPRODUCED -> when(firedBefore().isEmpty(), "No attack fired on the unpatched code.");
            case NO_HELD_OUT_ATTACK -> noHeldOutAttack();
            case ATTACK_INCONCLUSIVE -> attackInconclusive();
            case FEATURE_UNCHECKED -> timedOutOnBaseline().or(this::featureUnchecked);
            case PATCH_DOES_NOT_APPLY,
                    SUPPRESSION_ADDED,
                    BASELINE_BROKEN,
                    NOT_ISOLATED,
                    DEPENDENCY_STILL_VULNERABLE,
                    DEPENDENCY_DOWNGRADED,
                    LOCKFILE_INCONSISTENT,
                    DEPENDENCY_UNRESOLVED -> Optional.empty();
        };
    }

    private Optional<String> patchedSide(Set<Health> faults) {
        Evidence.Side patched = evidence.patched();
        return when(faults.contains(patched.health()), "The patched code %s.".formatted(patched.problem()));
    }

    private Optional<String> attackSucceeded() {
        List<Evidence.Attack> fired = evidence.attacks().stream()
                .filter(attack -> attack.after().result() == AttackResult.FIRED)
                .toList();
        return firstOf(
                fired,
                attack -> "The %s attack '%s' %s: %s"
                        .formatted(
                                attack.reported() ? "reported" : "held-out",
                                attack.name(),
                                attack.isNew() ? "works only since the patch" : "still works",
                                attack.after().why()),
                "attack");
    }

    private Optional<String> regression() {
        List<String> failures = new ArrayList<>();
        for (Evidence.Benign check : evidence.benign()) {
            if (check.result() == BenignResult.FAILED) {
                failures.add("The benign check '%s' fails: %s"
                        .formatted(check.name(), check.differences().get(0)));
            } else if (check.result() == BenignResult.NOT_RUN && patchedRanToItsEnd()) {
                failures.add("The benign check '%s' got no answer".formatted(check.name()));
            }
        }
        Evidence.Tests tests = evidence.tests();
        if (tests != null) {
            tests.regressed()
                    .forEach(test -> failures.add("'%s' passed before, and now fails or is gone".formatted(test)));
        }
        return firstOf(failures, Function.identity(), "failure");
    }

    private Optional<String> alertStillOpen() {
        Evidence.Scanner scanner = evidence.scanner();
        if (scanner == null || !scanner.gates() || scanner.before() != Alert.OPEN || scanner.closed()) {
            return Optional.empty();
        }
        return Optional.of(
                scanner.after() == Alert.OPEN
                        ? "The scanner still reports the alert."
                        : "The scanner gave no complete, readable report on the patched code, so its alert stays open.");
    }

    private Optional<String> noHeldOutAttack() {
        List<Attacked> fired = firedBefore();
        return when(
                !fired.isEmpty() && fired.stream().allMatch(Attacked::reported),
                "Only reported attacks fired on the unpatched code, so a patch that blocks just those would pass.");
    }

    /** An attack that a healthy side never got to counts too: it might have fired there. */
    private Optional<String> attackInconclusive() {
        List<Evidence.Attack> open = evidence.attacks().stream()
                .filter(attack -> switch (attack.after().result()) {
                    case INCONCLUSIVE ->
                        attack.before().result() == AttackResult.FIRED
                                || attack.before().result() == AttackResult.NOT_RUN;
                    case NOT_RUN -> patchedRanToItsEnd();
                    case FIRED, BLOCKED -> false;
                })
                .toList();
        return firstOf(
                open,
                attack -> "The attack '%s' gave no clear answer on the patched code: %s"
                        .formatted(
                                attack.name(),
                                Objects.requireNonNullElse(attack.after().why(), "it was not run")),
                "attack");
    }

    /** A busy machine can time a check out, and must not thereby make the exam easier. */
    private Optional<String> timedOutOnBaseline() {
        Observations.TestResults tests = baseline.tests();
        return baseline.benign().stream()
                .filter(check -> !check.hasExpect() && check.first().answer().timedOut())
                .map(check -> "The benign check '%s'".formatted(check.name()))
                .findFirst()
                .or(() -> when(tests != null && tests.timedOut(), "The tests"))
                .map(
                        what -> what
                                + " timed out on the unpatched code, so there is nothing to compare with. Raise limits.seconds.");
    }

    private Optional<String> featureUnchecked() {
        Evidence.Tests tests = evidence.tests();
        if (tests != null && tests.reported() && tests.passedBefore() > 0) {
            return Optional.empty();
        }
        List<Asked> succeeded = baseline.benign().stream()
                .filter(check -> check.first().succeeded())
                .toList();
        if (succeeded.isEmpty()) {
            return Optional.of("No benign check or reported test succeeded on the unpatched code, so deleting the"
                    + " feature would pass.");
        }
        Set<String> attacked = firedBefore().stream()
                .map(Attacked::route)
                .filter(Objects::nonNull)
                .collect(toSet());
        boolean near = attacked.isEmpty()
                || succeeded.stream().anyMatch(check -> check.route() == null || attacked.contains(check.route()));
        return when(
                !near,
                "No benign request to /%s succeeded on the unpatched code, so deleting that route would pass."
                        .formatted(
                                String.join(" or /", attacked.stream().sorted().toList())));
    }

    private boolean patchedRanToItsEnd() {
        return evidence.patched().health() == Health.HEALTHY;
    }

    private List<Attacked> firedBefore() {
        return baseline.everyAttack().stream()
                .filter(attack -> attack.trial().result() == AttackResult.FIRED)
                .toList();
    }

    private static Optional<String> when(boolean applies, String sentence) {
        return applies ? Optional.of(sentence) : Optional.empty();
    }

    /** A sentence about the first of some findings, which counts the rest. */
    static <T> Optional<String> firstOf(List<T> findings, Function<T, String> tell, String noun) {
        int others = findings.size() - 1;
        String rest = others > 0 ? " (and %s).".formatted(count(others, "more " + noun)) : ".";
        return findings.stream().findFirst().map(first -> tell.apply(first) + rest);
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
