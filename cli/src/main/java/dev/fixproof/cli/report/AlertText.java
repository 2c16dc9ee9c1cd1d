package dev.fixproof.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Alert;

/** An alert, for a person. */
final class AlertText {
    private AlertText() {}

    static Line row(Alert alert) {
        Style style =
                switch (alert.severity()) {
                    case CRITICAL, HIGH -> Style.BAD;
                    case MEDIUM -> Style.UNSURE;
                    case LOW, INFO, UNKNOWN -> Style.FAINT;
                };
        String place = requireNonNullElse(alert.path(), "-") + (alert.line() == null ? "" : ":" + alert.line());
        return Line.of(style, "%-8s".formatted(Words.of(alert.severity())))
                .add("  %-8s  ".formatted(requireNonNullElse(alert.cwe(), "-")))
                .add(Style.STRONG, place)
                .add("  " + alert.rule() + "  " + alert.title());
    }

    static void show(Terminal terminal, Alert alert) {
        terminal.print(row(alert));
        if (alert.message() != null && !alert.message().equals(alert.title())) {
            terminal.print(alert.message().indent(4));
        }
        if (alert.snippet() != null) {
            alert.snippet()
                    .lines()
                    .forEach(line ->
                            terminal.print(Line.of(Style.FAINT, "    | ").add(line)));
        }
    }
}
