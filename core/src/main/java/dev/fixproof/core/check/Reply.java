package dev.fixproof.core.check;

import dev.fixproof.core.kit.BenignCheck;
import dev.fixproof.core.kit.Match;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The answer to a benign check, with the flag masked.
 *
 * @param misses why it falls short whatever the other side said: it is broken, or it misses the check's expect
 */
public record Reply(Answer answer, List<String> misses) {

    /** Keeps at most {@code bodyBytes} of the body. */
    public static Reply to(BenignCheck check, Performer performer, Flag flag, Duration timeout, int bodyBytes) {
        Match expect = check.expect();
        Matching matching = expect == null ? null : new Matching(expect);
        Answer answer = performer.perform(check.action(), timeout, matching == null ? List.of() : matching.searches());
        List<String> misses = new ArrayList<>();
        boolean endedAsExpected =
                expect != null && expect.exit() != null && expect.exit().equals(answer.status());
        if (answer.trouble() != null && !endedAsExpected) {
            misses.add("it " + answer.trouble().what());
        } else if (expect != null && matching != null) {
            if (answer.ofScript() && expect.exit() == null && !Objects.equals(answer.status(), 0)) {
                misses.add(answer.ending() + ", where 0 is expected");
            }
            misses.addAll(matching.misses(answer));
        }
        return new Reply(answer.forComparison(flag, expect == null ? bodyBytes : Answer.SHOWN), List.copyOf(misses));
    }

    /** The feature did its job. An expected refusal holds, but shows nothing of that. */
    public boolean succeeded() {
        return misses.isEmpty() && answer.succeeded();
    }
}
