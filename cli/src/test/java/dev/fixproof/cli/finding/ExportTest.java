package dev.fixproof.cli.finding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.report.Severity;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class ExportTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Terminal terminal =
            new Terminal(InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false, false);

    private static ObjectNode finding(String title) {
        return Json.mapper()
                .createObjectNode()
                .put("id", title)
                .put("title", title)
                .put("rule", "R");
    }

    private List<Alert> readBack() {
        List<Alert> alerts = new ArrayList<>();
        Reports.read(new ByteArrayInputStream(out.toByteArray()), alerts::add);
        return alerts;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1          | "'=1+1"
            ` @SUM(A1)`   | "' @SUM(A1)"
            -2            | "'-2"
            a;+b          | "a;'+b"
            say "a, b"    | "say ""a, b\"""
            """)
    void noCsvCellIsAFormulaOrEndsEarly(String title, String cell) {
        Export.CSV.write(each -> each.accept(finding(title).put("path", "a\nb")), terminal);

        assertThat(out.toString(UTF_8)).hasLineCount(2).contains("\"R\"," + cell + ",");
    }

    @Test
    void sarifKeepsEachFindingsOwnPlaceSeverityAndCweAndMarksTheClosed() {
        List<ObjectNode> findings = List.of(
                finding("a")
                        .put("path", "c++/menü 100%.cc")
                        .put("line", 4)
                        .put("severity", "critical")
                        .put("cwe", "CWE-79"),
                finding("b").put("severity", "info").put("cwe", "CWE-89").put("decision", "false-positive"),
                finding("c").put("state", "closed"));

        Export.SARIF.write(findings::forEach, terminal);

        assertThat(readBack())
                .extracting(Alert::path, Alert::line, Alert::severity, Alert::cwe, Alert::suppressed)
                .containsExactly(
                        tuple("c++/menü 100%.cc", 4, Severity.CRITICAL, "CWE-79", false),
                        tuple(null, null, Severity.INFO, "CWE-89", true));
    }

    @Test
    void anExportThatFailsIsNoValidSarif() {
        assertThatThrownBy(() -> Export.SARIF.write(
                        each -> {
                            each.accept(finding("a"));
                            throw new IllegalStateException("connection lost");
                        },
                        terminal))
                .hasMessage("connection lost");

        assertThatThrownBy(this::readBack).hasMessageContaining("cut short");
    }
}
