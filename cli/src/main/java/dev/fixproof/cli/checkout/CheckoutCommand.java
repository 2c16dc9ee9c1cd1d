package dev.fixproof.cli.checkout;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The first half of a fix by hand. */
@Command(name = "checkout", header = "Write a finding's source to a folder, to fix it by hand.")
public final class CheckoutCommand implements Callable<Integer> {
    private static final int SHORT_ID = 8;

    private final Shell shell;

    @Parameters(index = "0", paramLabel = "FINDING", description = "The finding's id.")
    String finding;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DIR",
            description = "A new or empty folder. Default: finding-<the end of its id>.")
    @Nullable
    Path given;

    CheckoutCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        Path folder = given != null
                ? given
                : Path.of("finding-" + finding.substring(Math.max(0, finding.length() - SHORT_ID)));
        try (ApiClient api = shell.api()) {
            int files = new Checkout(folder).create(api, finding);
            shell.terminal()
                    .print("Wrote %d %s to %s. When you have edited there, run: fixproof submit %s"
                            .formatted(files, files == 1 ? "file" : "files", folder, folder));
        }
        return ExitCode.OK;
    }
}
