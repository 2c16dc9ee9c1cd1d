package dev.fixproof.cli.verify;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.install.InstallSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What a kit's {@code install} may reach. Mix it into a command that runs kits on this machine. */
public final class InstallOptions {
    private final Shell shell;

    @Option(
            names = "--allow-host",
            paramLabel = "HOST",
            description = "Let the kit's install reach this host, besides FIXPROOF_INSTALL_HOSTS.")
    List<String> hosts = new ArrayList<>();

    InstallOptions(Shell shell) {
        this.shell = shell;
    }

    public InstallSettings settings() {
        return InstallSettings.from(shell.environment(), hosts);
    }

    /** For a run on a server, where only its operator decides. */
    public void noteIfGiven() {
        if (!hosts.isEmpty()) {
            shell.terminal().note("--allow-host has no effect on a server: its operator sets FIXPROOF_INSTALL_HOSTS.");
        }
    }
}
