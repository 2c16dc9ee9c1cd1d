package dev.fixproof.core.judge;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.judge.Observations.Probed;
import dev.fixproof.core.judge.Observations.Scan;
import dev.fixproof.core.judge.Observations.TestResults;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Evidence.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of one experiment, set beside each other check by check.
 *
 * @param again the baseline's answers on a new start, by check; empty if it was not asked again
 */
public record Pairing(Evidence.Mode mode, Observations before, Map<String, Answer> again, Observations after) {
    private static final Trial NOT_RUN = new Trial(AttackResult.NOT_RUN, null, null, null);

    /** True if the baseline must be asked again before a changed answer may convict the patch. */
    public boolean hangsOnNoise() {
        return benignRules().stream().anyMatch(BenignRules::hangsOnNoise);
    }

    public Pairing askedAgain(Map<String, Answer> answers) {
        return new Pairing(mode, before, answers, after);
    }

    Evidence evidence() {
        List<Evidence.Benign> benign =
                benignRules().stream().map(BenignRules::evidence).toList();
        List<GeneratedRules> generated = generatedRules();
        List<Evidence.Attack> attacks = new ArrayList<>(attacks(before.attacks(), after.attacks()));
        for (GeneratedRules entry : generated) {
            List<Attacked> patched =
                    entry.after() == null ? List.of() : entry.after().attacks();
            attacks.addAll(GeneratedRules.worthListing(attacks(entry.before().attacks(), patched), after.healthy()));
        }
        return new Evidence(
                mode,
                before.side(),
                patchedSide(generated),
                List.copyOf(attacks),
                benign,
                tests(),
                scanner(),
                generated.stream().map(GeneratedRules::evidence).toList());
    }

    private List<GeneratedRules> generatedRules() {
        Map<String, Probed> patched = after.generated().stream().collect(toMap(Probed::name, identity()));
        return before.generated().stream()
                .map(entry -> new GeneratedRules(entry, patched.get(entry.name())))
                .toList();
    }

    private Evidence.Side patchedSide(List<GeneratedRules> generated) {
        Evidence.Side side = after.side();
        return generated.stream()
                .flatMap(entry -> entry.newDeath().stream())
                .findFirst()
                .filter(death -> after.healthy())
                .map(death -> new Evidence.Side(Health.DIED, death, side.buildLog(), side.targetLog()))
                .orElse(side);
    }

    private List<BenignRules> benignRules() {
        Map<String, Asked> patched = after.benign().stream().collect(toMap(Asked::name, identity()));
        return before.benign().stream()
                .map(asked -> new BenignRules(
                        asked, again.getOrDefault(asked.name(), asked.first().answer()), patched.get(asked.name())))
                .toList();
    }

    private static List<Evidence.Attack> attacks(List<Attacked> before, List<Attacked> after) {
        Map<String, Evidence.Attack> paired = new LinkedHashMap<>();
        before.forEach(attack -> paired.put(attack.name(), pair(attack, attack.trial(), NOT_RUN)));
        for (Attacked attack : after) {
            Evidence.Attack known = paired.get(attack.name());
            paired.put(attack.name(), pair(attack, known == null ? NOT_RUN : known.before(), attack.trial()));
        }
        return List.copyOf(paired.values());
    }

    private static Evidence.Attack pair(Attacked attack, Trial before, Trial after) {
        boolean isNew = after.result() == AttackResult.FIRED && before.result() == AttackResult.BLOCKED;
        return new Evidence.Attack(attack.name(), attack.reported(), attack.advisory(), isNew, before, after);
    }

    private Evidence.@Nullable Tests tests() {
        TestResults baseline = before.tests();
        if (baseline == null) {
            return null;
        }
        TestResults patched =
                after.tests() == null ? new TestResults(false, false, false, Map.of(), Set.of(), "") : after.tests();
        List<String> regressed =
                after.side().health() == Health.BUILD_FAILED ? List.of() : regressed(baseline, patched);
        return new Evidence.Tests(
                baseline.reported(), baseline.passedCount(), patched.passedCount(), regressed, patched.log());
    }

    private static List<String> regressed(TestResults baseline, TestResults patched) {
        // With no report to go by, the exit code may still refute.
        if (baseline.passed().isEmpty()) {
            return baseline.exitedZero() && !patched.exitedZero() ? List.of("the test command") : List.of();
        }
        return baseline.passed().entrySet().stream()
                .filter(test -> patched.passed().getOrDefault(test.getKey(), 0) < test.getValue()
                        || (patched.failed().contains(test.getKey())
                                && !baseline.failed().contains(test.getKey())))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private Evidence.@Nullable Scanner scanner() {
        Scan baseline = before.scan();
        if (baseline == null) {
            return null;
        }
        Scan scan = after.scan();
        Alert patched = scan == null ? Alert.NOT_RUN : scan.alert();
        // The alert may hide in a file that the patch made unreadable, but was not found in one that already was.
        if (scan != null && patched == Alert.ABSENT && !baseline.unread().containsAll(scan.unread())) {
            patched = Alert.UNREADABLE;
        }
        boolean closed = baseline.alert() == Alert.OPEN && patched == Alert.ABSENT;
        return new Evidence.Scanner(baseline.alert(), patched, baseline.gates(), closed);
    }
}
