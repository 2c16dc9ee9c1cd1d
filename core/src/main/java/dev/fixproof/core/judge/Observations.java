package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Evidence.Side;
import dev.fixproof.core.proof.Evidence.Trial;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one side showed. A check that was never reached is simply absent.
 *
 * @param attacks in the kit's order
 * @param benign in the kit's order
 * @param tests null if the kit has none
 * @param scan null if the kit has no scanner
 */
public record Observations(
        Side side,
        List<Attacked> attacks,
        List<Probed> generated,
        List<Asked> benign,
        @Nullable TestResults tests,
        @Nullable Scan scan) {

    /**
     * One attack's trial.
     *
     * @param route the first path segment of its request; null for a script
     */
    public record Attacked(
            String name,
            boolean reported,
            @Nullable String advisory,
            @Nullable String route,
            Trial trial) {}

    /**
     * One {@code generate} entry.
     *
     * @param awkward the answer to each awkward but honest input
     * @param death how the side died under one of the attacks, if it did, before it was started anew
     */
    public record Probed(
            String name,
            int cwe,
            List<Attacked> attacks,
            Map<String, Answer> awkward,
            @Nullable String death) {

        int fired() {
            return (int) attacks.stream()
                    .filter(attack -> attack.trial().result() == AttackResult.FIRED)
                    .count();
        }
    }

    /**
     * One benign check's replies.
     *
     * @param first taken before the attacks
     * @param second taken after them; null if the side never got there
     */
    public record Asked(
            String name,
            @Nullable String route,
            boolean hasExpect,
            Reply first,
            @Nullable Reply second) {}

    /**
     * The project's own tests.
     *
     * @param reported true if the kit names a report, whether or not one was written
     * @param passed how many tests of each name passed
     * @param failed the names of those that failed or were skipped
     */
    public record TestResults(
            boolean reported,
            boolean exitedZero,
            boolean timedOut,
            Map<String, Integer> passed,
            Set<String> failed,
            String log) {

        int passedCount() {
            return passed.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    /**
     * What the scanner said.
     *
     * @param unread the files that it could not read whole
     */
    public record Scan(Alert alert, boolean gates, Set<String> unread) {}

    /** Written and generated. */
    public List<Attacked> everyAttack() {
        return Stream.concat(attacks.stream(), generated.stream().flatMap(entry -> entry.attacks().stream()))
                .toList();
    }

    public boolean healthy() {
        return side.health() == Health.HEALTHY;
    }

    public Observations with(@Nullable TestResults newTests, @Nullable Scan newScan) {
        return new Observations(side, attacks, generated, benign, newTests, newScan);
    }
}
