package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Recheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges one tree by itself. With no baseline to compare with, every doubt counts against {@code still-fixed}. */
public final class Rechecker {
    private static final int MAX_LISTED = 20;
    private static final int SERVER_ERROR = 500;

    private Rechecker() {}

    public static Recheck decide(Observations seen, @Nullable DependencyAudit dependency, long sandboxMillis) {
        List<String> holes = holes(seen, dependency);
        List<String> findings = Stream.concat(holes.stream(), doubts(seen, dependency).stream())
                .limit(MAX_LISTED)
                .toList();
        List<Recheck.Attack> attacks = Stream.concat(
                        with(seen, AttackResult.FIRED), with(seen, AttackResult.INCONCLUSIVE))
                .limit(MAX_LISTED)
                .map(attack -> new Recheck.Attack(attack.name(), attack.trial()))
                .toList();
        if (findings.isEmpty()) {
            String summary = seen.everyAttack().isEmpty()
                    ? "No copy of the package is below its fix."
                    : "%s tried and blocked."
                            .formatted(Rules.count(seen.everyAttack().size(), "attack"));
            return new Recheck(Recheck.Result.STILL_FIXED, summary, findings, attacks, seen.side(), sandboxMillis);
        }
        Recheck.Result result = holes.isEmpty() ? Recheck.Result.UNKNOWN : Recheck.Result.OPEN;
        return new Recheck(result, findings.get(0), findings, attacks, seen.side(), sandboxMillis);
    }

    private static List<String> holes(Observations seen, @Nullable DependencyAudit dependency) {
        Stream<String> fired = with(seen, AttackResult.FIRED).map(attack -> "The attack '%s' works: %s."
                .formatted(attack.name(), attack.trial().why()));
        Stream<String> outdated = Stream.ofNullable(dependency)
                .flatMap(audit -> audit.stillVulnerable().stream())
                .map(copy -> "%s has version %s, which is below the fix.".formatted(copy.file(), copy.version()));
        return Stream.concat(fired, outdated).toList();
    }

    private static List<String> doubts(Observations seen, @Nullable DependencyAudit dependency) {
        if (!seen.healthy()) {
            return List.of("The code %s.".formatted(seen.side().problem()));
        }
        List<String> doubts = new ArrayList<>();
        Stream.concat(with(seen, AttackResult.INCONCLUSIVE), with(seen, AttackResult.NOT_RUN))
                .forEach(attack -> doubts.add("The attack '%s' gave no clear answer: %s."
                        .formatted(
                                attack.name(),
                                Objects.requireNonNullElse(attack.trial().why(), "it was not run"))));
        for (Asked check : seen.benign()) {
            fault(check).ifPresent(why -> doubts.add("The benign check '%s' fails: %s.".formatted(check.name(), why)));
        }
        boolean lockfileAlone = seen.benign().isEmpty() && seen.everyAttack().isEmpty();
        if (!lockfileAlone && !reachesTheFeature(seen)) {
            doubts.add("No benign check of the attacked route succeeds, so the attacks may not have reached it.");
        }
        if (dependency != null) {
            Stream.concat(dependency.inconsistencies().stream(), dependency.unresolved().stream())
                    .forEach(problem -> doubts.add("The package's version is not certain: %s.".formatted(problem)));
        } else if (seen.everyAttack().isEmpty()) {
            doubts.add("The kit has no attack.");
        }
        return doubts;
    }

    /** A check with no {@code expect} may be meant to get a refusal, but never an error or no answer. */
    private static Optional<String> fault(Asked check) {
        Reply second = check.second();
        if (second != null && check.first().succeeded() && !second.succeeded()) {
            return Optional.of("after the attacks, "
                    + second.misses().stream()
                            .findFirst()
                            .orElse(second.answer().ending()));
        }
        Answer answer = check.first().answer();
        boolean errs =
                !check.hasExpect() && !answer.ofScript() && answer.status() != null && answer.status() >= SERVER_ERROR;
        return check.first().misses().stream().findFirst().or(() -> Optional.of(answer.ending())
                .filter(unused -> errs));
    }

    private static boolean reachesTheFeature(Observations seen) {
        List<String> routes = seen.everyAttack().stream()
                .map(Attacked::route)
                .filter(Objects::nonNull)
                .toList();
        return seen.benign().stream()
                .filter(check -> check.first().succeeded())
                .anyMatch(check -> routes.isEmpty() || check.route() == null || routes.contains(check.route()));
    }

    private static Stream<Attacked> with(Observations seen, AttackResult result) {
        return seen.everyAttack().stream().filter(attack -> attack.trial().result() == result);
    }
}
