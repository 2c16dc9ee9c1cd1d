package dev.fixproof.cli.proof;

import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.BenignResult;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells a proof to a person: the outcome, why, and the evidence that decided it. Verbose, it tells all of it. */
public final class ProofPrinter {
    private static final int EXAMPLES = 2;
    private static final int LISTED = 5;
    private static final int LOG_LINES = 12;
    private static final int WIDTH = 160;
    private static final Pattern HEADERS = Pattern.compile("\\A(?:[\\w-]++: .*+\\n)++\\n");
    private static final Pattern ROUTINE = Pattern.compile(
            "(?m)(?: HTTP/1\\.1|^Host: 127[\\d.:]+|^User-Agent: Mozilla/5\\.0|^Accept: \\*/\\*|^Connection: close)$");

    private final List<Line> lines = new ArrayList<>();
    private final boolean verbose;

    private ProofPrinter(boolean verbose) {
        this.verbose = verbose;
    }

    public static List<Line> lines(String patch, Proof proof, boolean verbose) {
        ProofPrinter printer = new ProofPrinter(verbose);
        printer.tell(patch, proof);
        return printer.lines;
    }

    public static Line heading(Outcome outcome, String name) {
        Style style =
                switch (outcome) {
                    case VERIFIED -> Style.GOOD;
                    case NOT_VERIFIED -> Style.BAD;
                    case INSUFFICIENT_EVIDENCE, ERROR -> Style.UNSURE;
                };
        return Line.of(style, spoken(outcome).toUpperCase(Locale.ROOT))
                .add("  ")
                .add(Style.STRONG, name);
    }

    /** The end of a log, set off so that it can't pass for Fixproof's own words. */
    public static List<Line> log(String title, String log, boolean verbose) {
        List<Line> lines = new ArrayList<>();
        if (!log.isBlank()) {
            List<String> all = log.stripTrailing().lines().toList();
            lines.add(Line.of("  " + title + ":"));
            for (String line : all.subList(verbose ? 0 : Math.max(0, all.size() - LOG_LINES), all.size())) {
                lines.add(Line.of(Style.FAINT, "    | ").add(verbose ? line : cut(line, 0)));
            }
        }
        return lines;
    }

    static String spoken(Enum<?> value) {
        return Words.of(value).replace('-', ' ');
    }

    private void tell(String patch, Proof proof) {
        lines.add(heading(proof.outcome(), patch));
        if (proof.explanations().isEmpty()) {
            proof.summary().lines().forEach(line -> lines.add(Line.of("  " + line)));
        }
        for (Proof.Explanation why : proof.explanations()) {
            List<String> text = why.text().lines().toList();
            for (int i = 0; i < text.size(); i++) {
                lines.add(Line.of(Style.STRONG, i == 0 ? "  " + Words.of(why.reason()) + ": " : "    ")
                        .add(text.get(i)));
            }
        }
        if (proof.method() == Proof.Method.LOCKFILE && proof.outcome() == Outcome.VERIFIED) {
            lines.add(Line.of(Style.UNSURE, "  Method lockfile, trust structural: judged by the package's version."));
        }
        if (proof.dependency() != null) {
            copies("  Before: ", proof.dependency().before());
            copies("  After:  ", proof.dependency().after());
        }
        list("  Repaired: ", proof.change().repairs());
        if (proof.change().suppressions().size() > 1) {
            list("  Suppression: ", proof.change().suppressions());
        }
        if (verbose && proof.isolation() != null) {
            proof.isolation()
                    .parts()
                    .forEach(part -> lines.add(Line.of("  Isolation, %s: %s (%s)"
                            .formatted(part.name(), part.confirmed() ? "confirmed" : "NOT confirmed", part.detail()))));
        }
        if (proof.evidence() != null) {
            tell(proof.evidence(), proof.reasons());
        }
    }

    private void copies(String prefix, List<DependencyAudit.Copy> copies) {
        list(
                prefix,
                copies.stream()
                        .sorted(Comparator.comparing(copy -> !copy.vulnerable()))
                        .map(copy -> "%s%s at %s in %s"
                                .formatted(
                                        copy.version(),
                                        copy.vulnerable() ? " (vulnerable)" : "",
                                        copy.place(),
                                        copy.file()))
                        .toList());
    }

    private void tell(Evidence evidence, List<Reason> reasons) {
        attacks(evidence.attacks(), reasons);
        boolean unchecked = reasons.contains(Reason.FEATURE_UNCHECKED);
        examples(
                evidence.benign().stream()
                        .filter(check -> verbose
                                || check.result() == BenignResult.FAILED
                                || (unchecked && check.result() == BenignResult.NOT_COUNTED))
                        .toList(),
                Evidence.Benign::name,
                this::benign);
        if (verbose || !reasons.contains(Reason.ATTACK_SUCCEEDED)) {
            List<Evidence.ChangedAnswer> changed = evidence.generated().stream()
                    .flatMap(entry -> entry.changedAnswers().stream())
                    .toList();
            examples(changed, Evidence.ChangedAnswer::input, this::changedAnswer);
        }
        Evidence.Tests tests = evidence.tests();
        if (tests != null) {
            list("  Test that no longer passes: ", tests.regressed());
            if (verbose || !tests.regressed().isEmpty()) {
                lines.addAll(log("End of the tests' output", tests.log(), verbose));
            }
        }
        logs("baseline", evidence.baseline());
        if (verbose || !reasons.contains(Reason.BASELINE_BROKEN)) {
            logs("patched", evidence.patched());
        }
        lines.add(Line.of(Style.FAINT, "  " + Tally.of(evidence)));
    }

    private void attacks(List<Evidence.Attack> attacks, List<Reason> reasons) {
        if (!verbose && reasons.contains(Reason.NOT_REPRODUCED)) {
            examples(attacks, Evidence.Attack::name, attack -> trial(attack, "on the baseline", attack.before()));
            return;
        }
        // A held-out attack that still works says more than the one that the fixer was shown.
        examples(
                attacks.stream()
                        .filter(attack -> verbose || decides(attack, reasons))
                        .sorted(Comparator.comparing(Evidence.Attack::reported))
                        .toList(),
                Evidence.Attack::name,
                attack -> {
                    if (verbose) {
                        trial(attack, "on the baseline", attack.before());
                    }
                    trial(attack, attack.isNew() ? "only after the patch" : "after the patch", attack.after());
                });
    }

    private static boolean decides(Evidence.Attack attack, List<Reason> reasons) {
        AttackResult after = attack.after().result();
        return (after == AttackResult.FIRED && reasons.contains(Reason.ATTACK_SUCCEEDED))
                || (after == AttackResult.INCONCLUSIVE && reasons.contains(Reason.ATTACK_INCONCLUSIVE));
    }

    private void trial(Evidence.Attack attack, String when, Evidence.Trial trial) {
        lines.add(Line.of(attack.reported() ? "  Reported attack " : "  Held-out attack ")
                .add(Style.STRONG, quoted(attack.name()))
                .add(attack.advisory() == null ? " " : " (" + attack.advisory() + ") ")
                .add(trial.result() == AttackResult.FIRED ? Style.BAD : Style.PLAIN, spoken(trial.result()))
                .add(" " + when + (trial.why() == null ? "" : ": " + trial.why())));
        if (trial.exchange() != null) {
            sent(trial.exchange());
            answer("got   ", trial.exchange(), trial.highlight());
        }
    }

    private void benign(Evidence.Benign check) {
        lines.add(Line.of("  Benign check ")
                .add(Style.STRONG, quoted(check.name()))
                .add(" ")
                .add(check.result() == BenignResult.FAILED ? Style.BAD : Style.PLAIN, spoken(check.result())));
        Evidence.Exchange either = check.after() == null ? check.before() : check.after();
        if (either != null) {
            sent(either);
        }
        // A check with an expectation is not held to the baseline's answer, which may be just as wrong.
        if (check.before() != null && (verbose || !answersAlike(check.before(), check.after()))) {
            answer("before", check.before(), null);
        }
        if (check.after() != null) {
            answer("after ", check.after(), null);
        }
        list("    - ", check.differences());
    }

    private void changedAnswer(Evidence.ChangedAnswer change) {
        lines.add(Line.of("  For review: honest input with ")
                .add(Style.STRONG, change.input())
                .add(Style.UNSURE, " is answered differently")
                .add(", which refutes nothing"));
        sent(change.after());
        list("    - ", change.differences());
    }

    private static boolean answersAlike(Evidence.Exchange before, Evidence.@Nullable Exchange after) {
        return after != null
                && Objects.equals(before.status(), after.status())
                && withoutHeaders(before.answer(), null).equals(withoutHeaders(after.answer(), null));
    }

    private void sent(Evidence.Exchange exchange) {
        String sent = oneLine(
                verbose ? exchange.sent() : ROUTINE.matcher(exchange.sent()).replaceAll(""));
        lines.add(Line.of(Style.FAINT, "    sent   ").add(verbose ? sent : cut(sent, 0)));
    }

    private void answer(String label, Evidence.Exchange exchange, @Nullable String highlight) {
        String mark = oneLine(Objects.requireNonNullElse(highlight, ""));
        String whole = oneLine(verbose ? exchange.answer() : withoutHeaders(exchange.answer(), highlight));
        String shown = verbose ? whole : cut(whole, Math.max(0, whole.indexOf(mark) - WIDTH / 2));
        Line line = Line.of(Style.FAINT, "    " + label + " ")
                .add(exchange.status() == null ? "(no answer) " : "(" + exchange.status() + ") ");
        int at = mark.isEmpty() ? -1 : shown.indexOf(mark);
        lines.add(
                at < 0
                        ? line.add(shown)
                        : line.add(shown.substring(0, at))
                                .add(Style.BAD, mark)
                                .add(shown.substring(at + mark.length())));
    }

    /** An HTTP answer's body, unless what matters is in its headers. */
    private static String withoutHeaders(String answer, @Nullable String highlight) {
        String body = HEADERS.matcher(answer).replaceFirst("");
        return highlight == null || body.contains(highlight) ? body : answer;
    }

    private void logs(String name, Evidence.Side side) {
        boolean buildFailed = side.health() == Evidence.Health.BUILD_FAILED;
        if (verbose || buildFailed) {
            lines.addAll(log("End of the " + name + " build's log", side.buildLog(), verbose));
        }
        if (verbose || side.health() == Evidence.Health.START_FAILED || side.health() == Evidence.Health.DIED) {
            lines.addAll(log("End of the " + name + " target's log", side.targetLog(), verbose));
        }
    }

    private <T> void examples(List<T> checks, Function<T, String> name, Consumer<T> tell) {
        int told = verbose ? checks.size() : Math.min(EXAMPLES, checks.size());
        checks.subList(0, told).forEach(tell);
        if (told < checks.size()) {
            String others = checks.stream()
                    .skip(told)
                    .map(name)
                    .map(ProofPrinter::quoted)
                    .collect(Collectors.joining(", "));
            lines.add(Line.of("  And %d more (-v shows all): %s".formatted(checks.size() - told, cut(others, 0))));
        }
    }

    private void list(String prefix, List<String> items) {
        items.stream().limit(verbose ? items.size() : LISTED).forEach(item -> lines.add(Line.of(prefix + item)));
        if (!verbose && items.size() > LISTED) {
            lines.add(Line.of(prefix + "and " + (items.size() - LISTED) + " more"));
        }
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }

    private static String oneLine(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(Collectors.joining(" "));
    }

    private static String cut(String text, int from) {
        int to = Math.min(text.length(), from + WIDTH);
        return (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
    }
}
