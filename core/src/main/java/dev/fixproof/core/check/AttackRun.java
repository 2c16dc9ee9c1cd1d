package dev.fixproof.core.check;

import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.Match;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One attack on one side: what came back, and whether that is fired, blocked or inconclusive. */
public record AttackRun(Answer answer, Trial trial) {
    private static final Pattern MARKER = Pattern.compile(
            "^(?:VULNERABLE|EXPLOITED|PWNED|LEAKED|SUCCESS|BREACH)(?![\\p{L}\\p{N}_])", Pattern.MULTILINE);

    public static AttackRun of(Attack attack, Performer performer, Flag flag, Duration usualTimeout) {
        Double seconds = attack.seconds();
        Duration timeout = seconds == null ? usualTimeout : Duration.ofMillis(Math.round(seconds * 1000));
        return switch (attack.fires().sign()) {
            case FLAG -> {
                Search search = Search.forFlag(flag);
                yield byFlag(performer.perform(attack.action(), timeout, List.of(search)), search);
            }
            case MARKER -> {
                Search search = Search.forRegex(MARKER);
                yield byMarker(performer.perform(attack.action(), timeout, List.of(search)), search);
            }
            case TIMEOUT -> byTimeout(performer.perform(attack.action(), timeout, List.of()));
            case MATCH -> {
                Match match = Objects.requireNonNull(attack.fires().match());
                Matching matching = new Matching(match);
                yield byMatch(performer.perform(attack.action(), timeout, matching.searches()), matching);
            }
        };
    }

    /** The flag is evidence however the answer ended. */
    private static AttackRun byFlag(Answer answer, Search search) {
        search.scan(new Search.Window(answer.headerText(), true, true));
        return search.hit().isPresent() ? fired(answer, "the answer holds the flag", search) : notFired(answer);
    }

    private static AttackRun byMarker(Answer answer, Search search) {
        if (search.hit().isEmpty()) {
            return search.gaveUp() ? inconclusive(answer, "printed more than could be searched") : notFired(answer);
        }
        String marker = search.hit().get();
        return Objects.equals(answer.status(), 0)
                ? fired(answer, "the script printed " + marker, search)
                : inconclusive(answer, "printed %s but ended with %s".formatted(marker, answer.ending()));
    }

    private static AttackRun byTimeout(Answer answer) {
        Answer.Trouble trouble = answer.trouble();
        return trouble != null && trouble.timedOut() ? fired(answer, "it " + trouble.what(), null) : notFired(answer);
    }

    private static AttackRun byMatch(Answer answer, Matching matching) {
        boolean judgeable = answer.trouble() == null || matching.holdsOnPartOfAnAnswer();
        if (judgeable && matching.misses(answer).isEmpty()) {
            return fired(answer, "the answer matches", matching.firstHit().orElse(null));
        }
        return matching.gaveUp()
                ? inconclusive(answer, "has a regex that takes too long on this answer")
                : notFired(answer);
    }

    /** The one way to {@code BLOCKED}: a whole answer that the target chose to give. */
    public static AttackRun notFired(Answer answer) {
        Answer.Trouble trouble = answer.trouble();
        if (trouble != null || answer.status() == null) {
            return inconclusive(answer, trouble == null ? "got no answer" : trouble.what());
        }
        if (wasThrottled(answer)) {
            return inconclusive(answer, "was answered 429, so it may not have been tried");
        }
        return new AttackRun(answer, new Trial(AttackResult.BLOCKED, null, null, answer.exchange()));
    }

    public static AttackRun fired(Answer answer, String why, @Nullable Search search) {
        String highlight = search == null ? null : search.hit().orElse(null);
        String excerpt = search == null ? "" : search.surroundings();
        return new AttackRun(answer, new Trial(AttackResult.FIRED, why, highlight, answer.exchange(excerpt)));
    }

    private static AttackRun inconclusive(Answer answer, String what) {
        return new AttackRun(answer, new Trial(AttackResult.INCONCLUSIVE, "it " + what, null, answer.exchange()));
    }

    static boolean wasThrottled(Answer answer) {
        return !answer.ofScript() && Objects.equals(answer.status(), 429);
    }
}
