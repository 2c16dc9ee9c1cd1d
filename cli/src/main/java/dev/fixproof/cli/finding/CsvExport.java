package dev.fixproof.cli.finding;

import static java.util.stream.Collectors.joining;

import dev.fixproof.cli.terminal.ControlCodes;
import dev.fixproof.cli.terminal.Terminal;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Findings as CSV, one a line, in which no cell is a formula. */
final class CsvExport {
    private static final List<String> COLUMNS = List.of(("id project branch tool rule title severity cwe kind path line"
                    + " state verdict decision packageUrl fixedVersions url parameter createdAt updatedAt")
            .split(" ", -1));

    /** A spreadsheet that expects semicolons or tabs starts a new cell after one, quotes or no quotes. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t])(?=[\\s\\p{Z}\"]*+[=+\\-@＝＋－＠])");

    private CsvExport() {}

    static void write(Consumer<Consumer<JsonNode>> findings, Terminal terminal) {
        terminal.print(String.join(",", COLUMNS));
        findings.accept(finding -> terminal.print(
                COLUMNS.stream().map(column -> cell(finding.path(column))).collect(joining(","))));
    }

    private static String cell(JsonNode value) {
        String text = value.isArray()
                ? value.valueStream().map(JsonNode::asString).collect(joining(" "))
                : value.asString("");
        String inert = FORMULA.matcher(ControlCodes.escape(text)).replaceAll("$1'");
        return inert.isEmpty() || value.isNumber() ? inert : '"' + inert.replace("\"", "\"\"") + '"';
    }
}
