package dev.fixproof.cli.report;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.report.ScanSummary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Sends a scanner's report to a server, or shows what is in it. */
@Command(
        name = "import",
        header = "Import a scanner's report.",
        description = "Reads SARIF 2.1.0, and the JSON of Semgrep, Trivy, Grype, OSV-Scanner, Snyk, GitLab, Bandit,"
                + " ZAP and Nuclei, plain or gzipped. A successful full scan closes the alerts that it no longer"
                + " reports.",
        sortOptions = false)
public final class ImportCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(paramLabel = "FILE", description = "The report, or - for standard input.")
    Path file;

    @Mixin
    Destination destination;

    @Option(names = "--partial", description = "The scan covered only some files, so close nothing.")
    boolean partial;

    @Option(names = "--dry-run", description = "Print the findings and send nothing. Needs no server.")
    boolean dryRun;

    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean json;

    ImportCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        if (!isStandardInput() && Files.isDirectory(file)) {
            throw Shell.wrongCall(file + " is a folder. Name a report, or use 'fixproof scan' to make one.");
        }
        // Opened first, so that a missing file is not taken for a fault of the connection.
        try (InputStream report = isStandardInput() ? shell.terminal().input() : Files.newInputStream(file)) {
            if (dryRun) {
                show(report);
            } else {
                send(report);
            }
        }
        return 0;
    }

    private void show(InputStream report) {
        Terminal terminal = shell.terminal();
        ScanSummary summary;
        try {
            summary = Reports.read(report, json ? terminal::json : alert -> terminal.print(AlertText.row(alert)));
        } catch (FixproofException e) {
            throw new FixproofException(e.code(), file + ": " + e.getMessage(), e);
        }
        if (!json) {
            terminal.note("%d found in this %s report.".formatted(summary.found(), Words.of(summary.format())));
            summary.problems().forEach(this::noteProblem);
        }
    }

    private void send(InputStream report) {
        AtomicBoolean begun = new AtomicBoolean();
        try (ApiClient api = shell.api()) {
            JsonNode result = destination.send(api, partial, out -> {
                if (!begun.getAndSet(true)) {
                    report.transferTo(out);
                } else if (!isStandardInput() && Files.isRegularFile(file)) {
                    Files.copy(file, out);
                } else {
                    throw new FixproofException(
                            ErrorCode.INTERNAL, "The server is busy, and a pipe can't be read twice. Try again.");
                }
            });
            destination.print(shell.terminal(), result, json);
            result.path("problems").forEach(problem -> noteProblem(problem.asString()));
        }
    }

    private void noteProblem(String problem) {
        shell.terminal().note(problem + " Such a scan closes no alert.");
    }

    private boolean isStandardInput() {
        return file.toString().equals("-");
    }
}
