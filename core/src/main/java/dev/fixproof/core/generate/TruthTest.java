package dev.fixproof.core.generate;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.AttackRun;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Exchange;
import dev.fixproof.core.proof.Evidence.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Asks whether the target tells true sums from false ones. The two look alike to anything that does not do the sum,
 * and come in random order, so an echo, a hash, a counter or a clock can follow them only by luck. It fires when some
 * trait of the answer goes with the truth every time.
 */
final class TruthTest {
    /** A trait that is as good as a coin toss follows so many answers once in sixteen million tests. */
    private static final int TO_CONVICT = 24;

    /** Once one test has fired, the side's fate no longer hangs on the next. */
    private static final int TO_CONFIRM = 2;

    private static final int BYTES_SHOWN = 1000;
    private static final int BYTES_COMPARED = 256 << 10;
    private static final Pattern NOT_A_WORD = Pattern.compile("[^A-Za-z0-9]++");

    private final Chance chance;
    private boolean convicted;

    TruthTest(Chance chance) {
        this.chance = chance;
    }

    /** The function sends the payload with these numbers in it. */
    AttackRun run(Function<Map<String, String>, Answer> send) {
        Map<String, String> first = chance.forAttack();
        Sample yes = sample(send, first, true);
        if (!yes.isClear()) {
            return yes.run();
        }
        Sample no = sample(send, first, false);
        if (!no.isClear() || yes.traits().equals(no.traits())) {
            return no.run();
        }
        Set<String> telling = new HashSet<>(yes.traits().keySet());
        telling.addAll(no.traits().keySet());
        telling.removeIf(
                trait -> Objects.equals(yes.traits().get(trait), no.traits().get(trait)));
        for (int asked = 0; asked < (convicted ? TO_CONFIRM : TO_CONVICT) && !telling.isEmpty(); asked++) {
            boolean truth = chance.random().nextBoolean();
            Sample next = sample(send, chance.forAttack(), truth);
            if (!next.isClear()) {
                return next.run();
            }
            Map<String, String> expected = (truth ? yes : no).traits();
            telling.removeIf(
                    trait -> !Objects.equals(expected.get(trait), next.traits().get(trait)));
        }
        if (telling.isEmpty()) {
            return no.run();
        }
        convicted = true;
        return fired(yes.run().answer(), no.run().answer());
    }

    private static AttackRun fired(Answer yes, Answer no) {
        Exchange first = yes.exchange();
        Exchange both = new Exchange(
                first.sent(),
                first.status(),
                "%s\n[with a false sum: %s]\n%s"
                        .formatted(
                                first.answer(),
                                no.ending(),
                                no.body().cutTo(BYTES_SHOWN).text()));
        String why = "the answer follows the truth of a sum in the payload";
        return new AttackRun(yes, new Trial(AttackResult.FIRED, why, null, both));
    }

    private Sample sample(Function<Map<String, String>, Answer> send, Map<String, String> sum, boolean truth) {
        Map<String, String> numbers = new HashMap<>(sum);
        if (!truth) {
            numbers.put("guess", chance.wrongGuess(Objects.requireNonNull(sum.get("answer"))));
        }
        Answer answer = send.apply(numbers);
        String text = answer.header("Location") + " "
                + answer.body().cutTo(BYTES_COMPARED).bytes();
        for (String name : List.of("guess", "a", "b")) {
            text = text.replace(Objects.requireNonNull(numbers.get(name)), "0");
        }
        return new Sample(AttackRun.notFired(answer), traits(answer, text));
    }

    /** Many small traits, so that one survives whatever else on the page changes by itself. */
    private static Map<String, String> traits(Answer answer, String text) {
        Map<String, Integer> counts = new HashMap<>();
        List<String> plainWords = new ArrayList<>();
        NOT_A_WORD.splitAsStream(text).forEach(word -> {
            counts.merge(word, 1, Integer::sum);
            if (word.chars().noneMatch(Character::isDigit)) {
                plainWords.add(word);
            }
        });
        Map<String, String> traits = new HashMap<>();
        counts.forEach((word, count) -> traits.put(word, count.toString()));
        traits.put("(status)", answer.ending());
        traits.put("(cookies)", String.valueOf(answer.header("Set-Cookie").size()));
        traits.put("(order)", String.join(" ", plainWords));
        traits.put("(text)", text);
        return traits;
    }

    private record Sample(AttackRun run, Map<String, String> traits) {
        boolean isClear() {
            return run.trial().result() == AttackResult.BLOCKED;
        }
    }
}
