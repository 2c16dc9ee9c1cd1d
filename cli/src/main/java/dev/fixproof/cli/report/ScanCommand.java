package dev.fixproof.cli.report;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.report.Report;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a scanner over a folder, in the sandbox, and writes a file for each finding. */
@Command(
        name = "scan",
        header = "Scan a folder in the sandbox, and write a file for each finding.",
        description = "Runs Bandit unless told otherwise. The scanner gets a copy of the folder and no network."
                + " Scanning again keeps your decisions and edits.",
        sortOptions = false)
public final class ScanCommand implements Callable<Integer> {
    private static final String BANDIT_IMAGE = "fixproof/python";
    private static final String BANDIT = "bandit -q -r . -f json";

    private final Shell shell;

    @Parameters(paramLabel = "DIR", description = "The source to scan.")
    Path source;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the findings go. Default: ${DEFAULT-VALUE}.")
    Path out = Path.of(FindingFolder.DEFAULT);

    @Option(names = "--image", paramLabel = "IMAGE", description = "An image with the scanner, sh and tar in it.")
    @Nullable
    String image;

    @Option(names = "--command", paramLabel = "SCRIPT", description = "Prints a report that 'import' can read.")
    @Nullable
    String command;

    @Option(names = "--seconds", paramLabel = "N", description = "The time limit. Default: ${DEFAULT-VALUE}.")
    int seconds = 600;

    @Option(names = "--memory", paramLabel = "MB", description = "The memory limit. Default: ${DEFAULT-VALUE}.")
    int memoryMb = 1024;

    @Option(names = "--json", description = "Print the counts as JSON.")
    boolean json;

    ScanCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        Scanner scanner = scanner();
        Terminal terminal = shell.terminal();
        terminal.status("Scanning " + source);
        try (Sandbox sandbox = LocalSandbox.start();
                Report report = scanner.scan(sandbox, Folders.read(source, out))) {
            FindingFolder.Merged merged = new FindingFolder(out).merge(report);
            report.summary().problems().forEach(problem -> terminal.note("The scan is not complete. " + problem));
            if (json) {
                terminal.json(merged);
            } else {
                terminal.print("%s: %d found, %d new, %d no longer reported."
                        .formatted(out, merged.found(), merged.added(), merged.gone()));
                if (merged.added() > 0) {
                    terminal.note("Next: fixproof triage " + out);
                }
            }
        }
        return 0;
    }

    private Scanner scanner() throws IOException {
        if (!Files.isDirectory(source)) {
            throw Shell.wrongCall(source + " is not a folder.");
        }
        if (Files.exists(out) && Files.isSameFile(source, out)) {
            throw Shell.wrongCall("--out must be a folder of its own, not the source.");
        }
        if (image != null && command == null) {
            throw Shell.wrongCall("--image needs --command, which runs the scanner and prints its report.");
        }
        if (seconds < 1 || memoryMb < 32) {
            throw Shell.wrongCall("--seconds must be at least 1, and --memory at least 32.");
        }
        return new Scanner(
                image == null ? BANDIT_IMAGE : image,
                command == null ? BANDIT : command,
                Duration.ofSeconds(seconds),
                (long) memoryMb << 20);
    }
}
