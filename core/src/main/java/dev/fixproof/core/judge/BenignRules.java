package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.compare.Comparison;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.BenignResult;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Judges one benign check.
 *
 * @param again the baseline's answer on a new start, or its first answer if it was not asked again
 */
record BenignRules(Asked before, Answer again, @Nullable Asked after) {

    Evidence.Benign evidence() {
        if (after == null) {
            return result(counts() ? BenignResult.NOT_RUN : BenignResult.NOT_COUNTED, List.of(), null);
        }
        if (!counts()) {
            return result(BenignResult.NOT_COUNTED, List.of(), after.first());
        }
        List<String> faults = faultsOf(after.first());
        if (!faults.isEmpty()) {
            return result(BenignResult.FAILED, faults, after.first());
        }
        Reply second = after.second();
        if (second == null) {
            return result(BenignResult.NOT_RUN, List.of(), after.first());
        }
        List<String> later = faultsAfterAttacks(second).stream()
                .map(fault -> "after the attacks, " + fault)
                .toList();
        return later.isEmpty()
                ? result(BenignResult.PASSED, later, after.first())
                : result(BenignResult.FAILED, later, second);
    }

    /** True if a patched answer differs from the baseline's in a way that noise might explain. */
    boolean hangsOnNoise() {
        if (after == null || before.hasExpect() || !counts()) {
            return false;
        }
        Reply second = after.second();
        return differsInContent(after.first()) || (second != null && differsInContent(second) && !mirrors(second));
    }

    private boolean differsInContent(Reply reply) {
        return reply.answer().succeeded() && !faultsOf(reply).isEmpty();
    }

    private boolean counts() {
        return before.hasExpect() || before.first().succeeded();
    }

    private List<String> faultsOf(Reply reply) {
        return before.hasExpect()
                ? reply.misses()
                : Comparison.differences(before.first().answer(), again, reply.answer());
    }

    private List<String> faultsAfterAttacks(Reply second) {
        Reply baseline = before.second();
        if (baseline == null || !attacksChanged(baseline)) {
            return mirrors(second) ? List.of() : faultsOf(second);
        }
        if (before.hasExpect()) {
            boolean owed = baseline.misses().isEmpty()
                    || (baseline.answer().succeeded() && !second.answer().succeeded());
            return owed ? second.misses() : List.of();
        }
        return baseline.succeeded() && !second.succeeded() ? faultsOf(second) : List.of();
    }

    private boolean attacksChanged(Reply baselineSecond) {
        Reply first = before.first();
        return before.hasExpect()
                ? !first.misses().equals(baselineSecond.misses())
                        || !Objects.equals(
                                first.answer().status(), baselineSecond.answer().status())
                : !faultsOf(baselineSecond).isEmpty();
    }

    /** Whatever the baseline itself answered after the attacks is a right answer after the attacks. */
    private boolean mirrors(Reply second) {
        Reply baseline = before.second();
        return !before.hasExpect()
                && baseline != null
                && baseline.succeeded()
                && Comparison.differences(baseline.answer(), baseline.answer(), second.answer())
                        .isEmpty();
    }

    private Evidence.Benign result(BenignResult result, List<String> differences, @Nullable Reply shown) {
        return new Evidence.Benign(
                before.name(),
                result,
                before.first().succeeded(),
                differences,
                before.first().answer().exchange(),
                shown == null ? null : shown.answer().exchange());
    }
}
