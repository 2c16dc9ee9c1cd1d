package dev.fixproof.cli.kit;

import dev.fixproof.cli.proof.ProofPrinter;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.KitGrade;
import java.util.ArrayList;
import java.util.List;

/** Tells a kit's grade to a person: a line for each check, then what to mend. */
final class GradePrinter {
    private GradePrinter() {}

    static List<Line> lines(KitGrade grade, boolean verbose) {
        List<Line> lines = new ArrayList<>();
        Style style =
                switch (grade.grade()) {
                    case STRONG -> Style.GOOD;
                    case WEAK -> Style.UNSURE;
                    case UNUSABLE -> Style.BAD;
                };
        lines.add(Line.of(style, grade.grade().name()).add("  " + grade.summary()));
        boolean healthy = grade.baseline().health() == Evidence.Health.HEALTHY;
        if (healthy) {
            grade.attacks().stream()
                    .filter(attack -> verbose || !attack.generated())
                    .forEach(attack -> lines.add(attack(attack)));
            grade.generated()
                    .forEach(entry -> lines.add(row(
                            entry.fired() > 0,
                            entry.fired() > 0 ? "fires" : "never fires",
                            "%d of %d generated attacks, \"%s\""
                                    .formatted(entry.fired(), entry.tried(), entry.name()))));
            grade.benign().forEach(check -> benign(check, lines));
        }
        grade.missing()
                .forEach(missing -> lines.add(Line.of(Style.STRONG, "  " + Words.of(missing.reason()) + ": ")
                        .add(missing.text())));
        grade.warnings()
                .forEach(warning ->
                        lines.add(Line.of(Style.UNSURE, "  warning: ").add(warning)));
        if (verbose || !healthy) {
            lines.addAll(
                    ProofPrinter.log("End of the build's log", grade.baseline().buildLog(), verbose));
        }
        if (verbose || !healthy || !grade.exploitable()) {
            lines.addAll(
                    ProofPrinter.log("End of the target's log", grade.baseline().targetLog(), verbose));
        }
        return lines;
    }

    private static Line attack(KitGrade.Attack attack) {
        Evidence.Trial trial = attack.trial();
        String result =
                switch (trial.result()) {
                    case FIRED -> "fires";
                    case BLOCKED -> "never fires";
                    case INCONCLUSIVE -> "unclear";
                    case NOT_RUN -> "not run";
                };
        Integer status = trial.exchange() == null ? null : trial.exchange().status();
        String ending = status == null ? "" : ": it gets " + status;
        return row(
                trial.result() == AttackResult.FIRED,
                result,
                "%s attack \"%s\"%s"
                        .formatted(
                                attack.reported() ? "reported" : "held-out",
                                attack.name(),
                                trial.why() == null ? ending : ": " + trial.why()));
    }

    private static void benign(KitGrade.Benign check, List<Line> lines) {
        lines.add(row(
                check.counts(),
                check.counts() ? "counts" : "no use",
                "benign check \"%s\"%s"
                        .formatted(check.name(), check.problem() == null ? "" : ": " + check.problem())));
        check.noise().forEach(noise -> lines.add(Line.of(Style.FAINT, " ".repeat(16) + "noisy, so ignored: " + noise)));
    }

    private static Line row(boolean good, String result, String text) {
        return Line.of(good ? Style.GOOD : Style.UNSURE, "  %-12s".formatted(result))
                .add(text);
    }
}
