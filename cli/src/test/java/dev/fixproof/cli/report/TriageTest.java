package dev.fixproof.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fixproof.cli.Run;
import dev.fixproof.cli.report.FindingFile.Triage;
import dev.fixproof.core.report.Report;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.report.Severity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageTest {
    @TempDir
    Path folder;

    /** Bandit's report of these numbered lines, such as {@code 7 run(q)}. */
    static String bandit(String... lines) {
        return Stream.of(lines)
                .map(line -> """
                        {"test_id": "B608", "filename": "../app.py", "line_number": %s, "code": "%s",
                         "issue_text": "Possible SQL injection.", "issue_severity": "MEDIUM"}""".formatted(line.substring(0, line.indexOf(' ')), line))
                .collect(joining(",", "{\"metrics\": {}, \"errors\": [], \"results\": [", "]}"));
    }

    private FindingFolder.Merged scan(String json) throws IOException {
        try (Report report = Reports.open(new ByteArrayInputStream(json.getBytes(UTF_8)))) {
            return new FindingFolder(folder).merge(report);
        }
    }

    private List<FindingFile> files() throws IOException {
        return new FindingFolder(folder).reported();
    }

    @Test
    void eachAnswerIsSavedAndAWrongEditIsAskedAgain() throws IOException {
        scan(bandit("1 a()", "2 b()", "3 c()"));

        Run run = Run.typing("e\nSearch is injectable\nhuge\nHigh\n89\nK\nwhat\nd\n", Map.of(), "triage", folder);

        assertThat(run.out()).contains("[1/3]", "| a()").endsWith("1 kept, 1 dropped, 1 undecided.\n");
        assertThat(run.err()).contains("\"severity\" must be one of", "Answer k, d, e, s or q.");
        assertThat(files()).extracting(FindingFile::triage).containsExactly(Triage.KEEP, Triage.DROP, Triage.UNDECIDED);
        assertThat(files().get(0).alert())
                .extracting("title", "severity", "cwe")
                .containsExactly("Search is injectable", Severity.HIGH, "CWE-89");
    }

    @Test
    void scanningAgainFollowsTheLinesAndKeepsDecisionsAndEdits() throws IOException {
        scan(bandit("10 run(q)", "20 run(q)"));
        Run.typing("d\ne\nMine\n\n\nk\n", Map.of(), "triage", folder);

        assertThat(scan(bandit("19 run(q)", "40 other()"))).isEqualTo(new FindingFolder.Merged(2, 1, 1));

        assertThat(files())
                .extracting(FindingFile::line, FindingFile::triage, file -> file.alert()
                        .title())
                .containsExactly(
                        tuple(19, Triage.KEEP, "Mine"), tuple(40, Triage.UNDECIDED, "Possible SQL injection."));
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void aScanThatSkippedAFileSetsNothingAside() throws IOException {
        scan(bandit("1 a()"));

        scan(bandit().replace("\"errors\": []", "\"errors\": [{\"filename\": \"app.py\"}]"));

        assertThat(files()).hasSize(1);
    }

    @Test
    void aFileWrittenByHandIsReadHoweverItWasSavedAndABrokenOneIsNamed() throws IOException {
        Files.writeString(folder.resolve("mine.JSON"), "\uFEFF{\"triage\": \"Keep\",\r\n\"rule\": \"review\"}\r\n");
        assertThat(Run.fixproof("triage", folder).out()).isEqualTo("1 kept, 0 dropped, 0 undecided.\n");

        Files.writeString(folder.resolve("typo.json"), "{\"triage\": \"keep\",\n\"rule\": review}");
        Run run = Run.fixproof("triage", folder);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("typo.json: Line 2");
    }

    @Test
    void aDryRunPrintsOneObjectAFindingAndNeedsNoServer() {
        Run run = Run.typing(bandit("7 run(q)", "9 run(r)"), Map.of(), "import", "-", "--dry-run", "--json");

        assertThat(run.jsonLines()).hasSize(2);
        assertThat(run.out())
                .startsWith(
                        "{\"rule\":\"B608\",\"path\":\"../app.py\",\"line\":7,\"cwe\":null,\"severity\":\"medium\"");
    }

    @Test
    void aReportThatIsMissingOrUnreadableIsAWrongCall() throws IOException {
        Path log = Files.writeString(folder.resolve("scan.log"), "Working...");

        assertThat(Stream.of(log, folder, folder.resolve("absent"))
                        .map(file -> Run.fixproof("import", file, "--dry-run")))
                .allSatisfy(run -> {
                    assertThat(run.exit()).isEqualTo(2);
                    assertThat(run.err()).contains(folder.toString());
                    assertThat(run.out()).isEmpty();
                });
    }
}
