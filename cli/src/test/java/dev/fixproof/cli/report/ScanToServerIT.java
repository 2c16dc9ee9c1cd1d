package dev.fixproof.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Bandit in a real container, and a real server. */
class ScanToServerIT {
    @TempDir
    Path source;

    private final Map<String, String> admin = Server.shared().newTenant();

    private List<String> stored(String field) {
        return Run.with(admin, "findings", "--json", "--sort", "oldest").jsonLines().stream()
                .map(finding -> finding.path(field).asString(""))
                .toList();
    }

    @Test
    void whatBanditFindsGoesThroughTriageToAStoredFinding() throws IOException {
        Files.writeString(source.resolve("app.py"), """
                def find(db, name):
                    password = "hunter2"
                    return db.execute("SELECT * FROM users WHERE name = '%s'" % name)

                assert find
                """);
        Path out = source.resolve("found");

        assertThat(Run.fixproof("scan", source, "--out", out).out()).contains("3 found, 3 new");
        assertThat(new FindingFolder(out).reported())
                .noneMatch(file -> file.json().toString().contains("hunter2"));
        assertThat(Run.typing("k\ns\nd\n", Map.of(), "triage", out).out())
                .endsWith("1 kept, 1 dropped, 1 undecided.\n");

        assertThat(Run.with(admin, "upload", out, "--project", "shop").exit()).isEqualTo(2);
        assertThat(Run.typing("n\n", admin, "upload", out, "--project", "shop").err())
                .contains("Nothing was sent.");
        assertThat(Run.typing("\n\ny\n", admin, "upload", out, "--project", "shop", "--interactive")
                        .out())
                .endsWith("shop: 1 found, 1 opened, 0 closed.\n");
        assertThat(Run.with(admin, "upload", out, "--project", "shop", "--select-all", "--auto-confirm")
                        .out())
                .isEqualTo("shop: 2 found, 1 opened, 0 closed.\n");

        assertThat(stored("rule")).containsExactly("B608", "B105");
        assertThat(stored("line")).containsExactly("3", "2");
        assertThat(stored("cwe")).containsExactly("CWE-89", "CWE-259");
    }

    @Test
    void anyScannerRunsByImageAndCommandAndItsUploadIsTheFindingThatItsReportGives() throws IOException {
        Path report = Files.writeString(source.resolve("report.json"), TriageTest.bandit("7 run(q)"));
        Path out = source.resolve("found");

        Run.fixproof("scan", source, "--out", out, "--image", "fixproof/node", "--command", "cat report.json; exit 1");
        Run.with(admin, "upload", out, "--project", "shop", "--select-all", "--auto-confirm");

        assertThat(Run.with(admin, "import", report, "--project", "shop").out())
                .isEqualTo("shop: 1 found, 0 opened, 0 closed.\n");
        assertThat(Run.typing(TriageTest.bandit(), admin, "import", "-", "--project", "shop")
                        .out())
                .contains("1 closed");
    }

    @Test
    void aScannerThatCrashesWritesNothing() {
        Path out = source.resolve("found");

        Run run = Run.fixproof("scan", source, "--out", out, "--command", "echo no rules >&2; exit 2");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("printed no report", "no rules");
        assertThat(out).doesNotExist();
    }

    @Test
    void findingsAreExportedAsSarifAndCsv() {
        Run.typing(TriageTest.bandit("7 run(q)"), admin, "import", "-", "--project", "shop");

        String sarif = Run.with(admin, "findings", "--format", "sarif").out();

        assertThat(Run.typing(sarif, Map.of(), "import", "-", "--dry-run").out())
                .contains("../app.py:7  B608");
        assertThat(Run.with(admin, "findings", "--format", "csv").out())
                .hasLineCount(2)
                .contains("\"../app.py\",7,\"open\"");
    }
}
