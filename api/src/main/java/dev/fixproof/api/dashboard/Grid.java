package dev.fixproof.api.dashboard;

import dev.fixproof.api.page.Badge;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.page.Tone;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.BenignResult;
import dev.fixproof.core.proof.Evidence.Exchange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A proof's evidence, laid out check by check. In each group, what counts against the patch comes first. */
public record Grid(List<Group> groups) {
    private static final String BEFORE = "Before the patch";
    private static final String AFTER = "After the patch";

    /**
     * The checks of one kind.
     *
     * @param tally how they went, in a few words
     */
    public record Group(String title, Badge tally, List<Check> checks) {
        public Group {
            checks = checks.stream()
                    .sorted(Comparator.comparing(check -> !check.isDecisive()))
                    .toList();
        }
    }

    static Grid of(Evidence evidence) {
        List<Group> groups =
                new ArrayList<>(List.of(attacks(evidence), generated(evidence), benign(evidence), awkward(evidence)));
        if (evidence.tests() != null) {
            groups.add(tests(evidence.tests()));
        }
        if (evidence.scanner() != null) {
            groups.add(scanner(evidence.scanner()));
        }
        groups.add(sides(evidence.baseline(), evidence.patched()));
        return new Grid(
                groups.stream().filter(group -> !group.checks().isEmpty()).toList());
    }

    /** Of each kind, the first check that went wrong and has something to show for it. */
    public List<Check> decisive() {
        return groups.stream()
                .flatMap(group -> group.checks().stream()
                        .filter(check -> (check.isDecisive() && !check.later().isEmpty())
                                || check.before().tone() == Tone.BAD)
                        .limit(1))
                .toList();
    }

    private static Group attacks(Evidence evidence) {
        List<Evidence.Attack> attacks = evidence.attacks();
        long firedBefore = attacks.stream()
                .filter(attack -> attack.before().result() == AttackResult.FIRED)
                .count();
        long firing = attacks.stream()
                .filter(attack -> attack.after().result() == AttackResult.FIRED)
                .count();
        long stopped = attacks.stream()
                .filter(attack -> attack.before().result() == AttackResult.FIRED
                        && attack.after().result() == AttackResult.BLOCKED)
                .count();
        Badge tally;
        if (firing > 0) {
            tally = Tone.BAD.saying("%d of %d still fire%s".formatted(firing, attacks.size(), firing == 1 ? "s" : ""));
        } else if (firedBefore == 0) {
            tally = Tone.WARN.saying("None fired before");
        } else {
            tally = (stopped == firedBefore ? Tone.GOOD : Tone.WARN)
                    .saying("%d of %d stopped".formatted(stopped, firedBefore));
        }
        return new Group("Attacks", tally, attacks.stream().map(Grid::attack).toList());
    }

    private static Check attack(Evidence.Attack attack) {
        Evidence.Trial before = attack.before();
        Evidence.Trial after = attack.after();
        return new Check(
                Check.Kind.ATTACK,
                attack.name(),
                present(attack.reported() ? "reported" : "held out", attack.isNew() ? "new" : null, attack.advisory()),
                Badges.attack(before.result(), false),
                Badges.attack(after.result(), true),
                present(said(AFTER, after.why()), after.why() == null ? said(BEFORE, before.why()) : null),
                sent(before.exchange(), after.exchange()),
                answer(BEFORE, before),
                answer(AFTER, after));
    }

    private static Group generated(Evidence evidence) {
        int tried = evidence.generated().stream()
                .mapToInt(Evidence.Generated::tried)
                .sum();
        return new Group(
                "Generated attacks",
                Tone.INFO.saying(Show.number(tried) + " tried"),
                evidence.generated().stream()
                        .map(family -> new Check(
                                Check.Kind.ATTACK,
                                family.name(),
                                List.of("CWE-" + family.cwe()),
                                (family.firedBefore() > 0 ? Tone.INFO : Tone.PLAIN)
                                        .saying(family.firedBefore() + " fired"),
                                family.firedAfter() > 0
                                        ? Tone.BAD.saying(family.firedAfter() + " fired")
                                        : Tone.PLAIN.saying("0 fired"),
                                List.of(
                                        Show.count(family.tried(), "variant")
                                                + " of this family. Those that bear on the outcome are listed among the attacks."),
                                List.of(),
                                List.of(),
                                List.of()))
                        .toList());
    }

    private static Group awkward(Evidence evidence) {
        List<Check> changed = evidence.generated().stream()
                .flatMap(family -> family.changedAnswers().stream())
                .map(answer -> new Check(
                        Check.Kind.BENIGN,
                        Show.atMost(answer.input(), 80),
                        List.of("refutes nothing"),
                        Tone.GOOD.saying("Passed"),
                        Tone.WARN.saying("Changed"),
                        answer.differences(),
                        sent(answer.before(), answer.after()),
                        answer(BEFORE, answer.before(), answer.after()),
                        answer(AFTER, answer.after(), answer.before())))
                .toList();
        return new Group(
                "Awkward honest input", Tone.WARN.saying(Show.count(changed.size(), "answer") + " changed"), changed);
    }

    private static Group benign(Evidence evidence) {
        List<Evidence.Benign> counted = evidence.benign().stream()
                .filter(check -> check.result() != BenignResult.NOT_COUNTED)
                .toList();
        long passed = counted.stream()
                .filter(check -> check.result() == BenignResult.PASSED)
                .count();
        long failing = counted.stream()
                .filter(check -> check.result() == BenignResult.FAILED)
                .count();
        boolean failed = failing > 0;
        Tone tone = failed ? Tone.BAD : passed > 0 && passed == counted.size() ? Tone.GOOD : Tone.WARN;
        return new Group(
                "Benign checks",
                tone.saying(
                        failed
                                ? "%d of %d fail%s".formatted(failing, counted.size(), failing == 1 ? "s" : "")
                                : "%d of %d pass".formatted(passed, counted.size())),
                evidence.benign().stream().map(Grid::benign).toList());
    }

    private static Check benign(Evidence.Benign check) {
        Exchange before = check.before();
        Exchange after = check.after();
        Badge earlier = check.succeededBefore() ? Tone.GOOD.saying("Passed") : Tone.PLAIN.saying("Failed");
        boolean compared = check.result() == BenignResult.FAILED;
        return new Check(
                Check.Kind.BENIGN,
                check.name(),
                List.of(),
                earlier,
                Badges.benign(check.result()),
                check.differences(),
                sent(before, after),
                answer(BEFORE, before, compared ? after : null),
                answer(AFTER, after, compared ? before : null));
    }

    private static Group tests(Evidence.Tests tests) {
        int lost = tests.regressed().size();
        Badge after = lost > 0
                ? Tone.BAD.saying(Show.number(lost) + " broken")
                : tests.reported()
                        ? (tests.passedAfter() > 0 ? Tone.GOOD : Tone.PLAIN)
                                .saying(Show.number(tests.passedAfter()) + " pass")
                        : Tone.PLAIN.saying("No report");
        Badge before = tests.reported()
                ? Tone.GOOD.saying(Show.number(tests.passedBefore()) + " pass")
                : Tone.PLAIN.saying("No report");
        List<Exhibit> broken = log("Passed before, and now fail or are gone", String.join("\n", tests.regressed()));
        return new Group(
                "Tests",
                after,
                List.of(new Check(
                        Check.Kind.OTHER,
                        "The project's own tests",
                        List.of(),
                        before,
                        after,
                        List.of(),
                        broken,
                        List.of(),
                        log("Output, after the patch", tests.log()))));
    }

    private static Group scanner(Evidence.Scanner scanner) {
        Badge after = Badges.alert(scanner.after());
        if (scanner.closed()) {
            after = Tone.GOOD.saying("Closed");
        } else if (scanner.gates() && scanner.before() == Evidence.Alert.OPEN) {
            after = Tone.BAD.saying(after.label());
        }
        return new Group(
                "Scanner's alert",
                after,
                List.of(new Check(
                        Check.Kind.OTHER,
                        "The finding's alert",
                        present(scanner.gates() ? null : "does not gate"),
                        Badges.alert(scanner.before()),
                        after,
                        List.of(
                                "A closed alert shows only that the scanner no longer sees the pattern. The attacks show whether the hole is closed."),
                        List.of(),
                        List.of(),
                        List.of())));
    }

    private static Group sides(Evidence.Side baseline, Evidence.Side patched) {
        Badge after = Badges.health(patched.health());
        return new Group(
                "Patched code",
                after,
                List.of(new Check(
                        Check.Kind.OTHER,
                        "Build and start",
                        List.of(),
                        Badges.health(baseline.health()),
                        after,
                        present(
                                baseline.problem() == null ? null : "The unpatched code " + baseline.problem() + ".",
                                patched.problem() == null ? null : "The patched code " + patched.problem() + "."),
                        List.of(),
                        logs(BEFORE, baseline),
                        logs(AFTER, patched))));
    }

    private static List<Exhibit> logs(String side, Evidence.Side run) {
        return Stream.concat(
                        log(side + " · build output", run.buildLog()).stream(),
                        log(side + " · target's output", run.targetLog()).stream())
                .toList();
    }

    private static List<Exhibit> log(String caption, String text) {
        return text.isBlank() ? List.of() : List.of(Exhibit.plain(caption, Show.uncoloured(text)));
    }

    private static List<Exhibit> sent(@Nullable Exchange before, @Nullable Exchange after) {
        Exchange shown = after == null ? before : after;
        return shown == null ? List.of() : Exhibit.sent(shown);
    }

    private static List<Exhibit> answer(String side, Evidence.Trial trial) {
        Exchange exchange = trial.exchange();
        return exchange == null ? List.of() : List.of(Exhibit.answer(side, exchange, trial.highlight()));
    }

    private static List<Exhibit> answer(String side, @Nullable Exchange exchange, @Nullable Exchange other) {
        if (exchange == null) {
            return List.of();
        }
        return List.of(other == null ? Exhibit.answer(side, exchange, null) : Exhibit.against(side, exchange, other));
    }

    private static @Nullable String said(String side, @Nullable String why) {
        return why == null ? null : side + ", " + why + ".";
    }

    private static List<String> present(@Nullable String... texts) {
        return Stream.of(texts).filter(Objects::nonNull).toList();
    }
}
