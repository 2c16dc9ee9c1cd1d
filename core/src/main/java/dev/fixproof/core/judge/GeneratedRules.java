package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Body;
import dev.fixproof.core.compare.Comparison;
import dev.fixproof.core.judge.Observations.Probed;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.ChangedAnswer;
import dev.fixproof.core.proof.Evidence.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sets the two sides of one {@code generate} entry beside each other.
 *
 * @param after null if the patched side was not judged
 */
record GeneratedRules(Probed before, @Nullable Probed after) {
    /** So many attacks of an entry keep their requests and answers. */
    private static final int SHOWN = 3;

    private static final Pattern WORD = Pattern.compile("\\w++");

    Evidence.Generated evidence() {
        return new Evidence.Generated(
                before.name(),
                before.cwe(),
                before.attacks().size(),
                before.fired(),
                after == null ? 0 : after.fired(),
                changedAnswers());
    }

    /** A crash that the unpatched code has too is not the patch's doing. One under an attack that it withstood is. */
    Optional<String> newDeath() {
        if (after == null) {
            return Optional.empty();
        }
        boolean inherited = before.death() != null
                && Collections.disjoint(named(before, AttackResult.BLOCKED), named(after, AttackResult.INCONCLUSIVE));
        return Optional.ofNullable(inherited ? null : after.death());
    }

    private static Set<String> named(Probed side, AttackResult result) {
        return side.attacks().stream()
                .filter(attack -> attack.trial().result() == result)
                .map(Observations.Attacked::name)
                .collect(Collectors.toSet());
    }

    /** Of this entry's attacks, those that bear on the outcome, the gravest first. */
    static List<Evidence.Attack> worthListing(List<Evidence.Attack> attacks, boolean patchedIsHealthy) {
        List<Evidence.Attack> listed = new ArrayList<>();
        attacks.stream()
                .filter(attack -> attack.before().result() == AttackResult.FIRED
                        || switch (attack.after().result()) {
                            case FIRED -> true;
                            case INCONCLUSIVE -> attack.before().result() == AttackResult.NOT_RUN;
                            case NOT_RUN -> patchedIsHealthy;
                            case BLOCKED -> false;
                        })
                .sorted(Comparator.comparing(
                                (Evidence.Attack attack) -> attack.after().result() != AttackResult.FIRED)
                        .thenComparing(attack -> attack.after().result() == AttackResult.BLOCKED))
                .forEach(attack -> listed.add(listed.size() < SHOWN ? attack : brief(attack)));
        return listed;
    }

    private static Evidence.Attack brief(Evidence.Attack attack) {
        return new Evidence.Attack(
                attack.name(), false, attack.advisory(), attack.isNew(), brief(attack.before()), brief(attack.after()));
    }

    static Trial brief(Trial trial) {
        return new Trial(trial.result(), trial.why(), null, null);
    }

    private List<ChangedAnswer> changedAnswers() {
        List<ChangedAnswer> changed = new ArrayList<>();
        before.awkward().forEach((name, was) -> {
            Answer now = after == null ? null : after.awkward().get(name);
            if (now != null
                    && was.succeeded()
                    && !differences(steady(was), steady(now)).isEmpty()) {
                changed.add(new ChangedAnswer(name, differences(was, now), was.exchange(), now.exchange()));
            }
        });
        return changed;
    }

    private static List<String> differences(Answer was, Answer now) {
        return Comparison.differences(was, was, now);
    }

    /** These refute nothing, so they are not worth a second start to learn the noise: words with digits go. */
    private static Answer steady(Answer answer) {
        String text = WORD.matcher(answer.body().text())
                .replaceAll(word -> word.group().chars().anyMatch(Character::isDigit) ? "0" : "$0");
        return new Answer(
                answer.sent(),
                answer.ofScript(),
                answer.status(),
                answer.headers(),
                Body.of(text),
                answer.stderr(),
                answer.trouble());
    }
}
