package dev.fixproof.cli.access;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.Shell;
import java.util.Map;
import picocli.CommandLine.Command;

/** The way into the dashboard for whoever holds a token. */
@Command(
        name = "sign-in",
        header = "Print a link that opens the dashboard as FIXPROOF_TOKEN.",
        description = "The link works once, within 30 minutes.")
public final class SignInCommand implements Runnable {
    private final Shell shell;

    SignInCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        try (ApiClient api = shell.api()) {
            shell.terminal()
                    .print(api.post("/sign-in-links", Map.of()).path("url").asString());
        }
    }
}
