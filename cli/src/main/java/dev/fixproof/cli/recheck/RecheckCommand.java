package dev.fixproof.cli.recheck;

import dev.fixproof.cli.proof.ProgressView;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.cli.verify.InstallOptions;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Recheck;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Asks of one tree whether a fix has stayed fixed. */
@Command(
        name = "recheck",
        header = "Run a kit's attacks and benign checks against one tree, on this machine.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:It is still fixed.",
            "1:A hole is open.",
            "2:The call or the kit is wrong.",
            "3:It can't be told: the code does not run, or a check fails.",
            "4:Infrastructure error."
        })
public final class RecheckCommand implements Callable<Integer> {
    private static final int LOG_LINES = 12;

    private final Terminal terminal;

    @Option(names = "--source", paramLabel = "DIR", description = "The code as it is now. Default: this folder.")
    Path source = Path.of(".");

    @Option(names = "--kit", paramLabel = "DIR", required = true, description = "The folder with fixproof.yml.")
    Path kitPath;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    boolean json;

    @Mixin
    InstallOptions installs;

    RecheckCommand(Shell shell) {
        this.terminal = shell.terminal();
    }

    @Override
    public Integer call() throws IOException {
        Recheck recheck;
        try (LocalSandbox sandbox = LocalSandbox.start();
                ProgressView view = new ProgressView(terminal, 1, false, json)) {
            Kit kit = Inputs.kit(kitPath);
            Tree tree = Inputs.source(source, kitPath, kit);
            Prover prover = new Prover(sandbox, installs.settings());
            recheck = view.watch("recheck", progress -> prover.recheck(LocalSandbox.TENANT, tree, kit, progress));
        }
        if (json) {
            terminal.json(recheck);
        } else {
            print(recheck);
        }
        return switch (recheck.result()) {
            case STILL_FIXED -> ExitCode.OK;
            case OPEN -> ExitCode.REFUTED;
            case UNKNOWN -> ExitCode.INSUFFICIENT_EVIDENCE;
        };
    }

    private void print(Recheck recheck) {
        Line heading =
                switch (recheck.result()) {
                    case STILL_FIXED -> Line.of(Style.GOOD, "STILL FIXED");
                    case OPEN -> Line.of(Style.BAD, "OPEN");
                    case UNKNOWN -> Line.of(Style.UNSURE, "UNKNOWN");
                };
        terminal.print(heading.add("  " + recheck.summary()));
        recheck.findings().stream().skip(1).forEach(finding -> terminal.print("  " + finding));
        Evidence.Side side = recheck.side();
        if (side != null && side.health() != Evidence.Health.HEALTHY) {
            List<String> log = (side.buildLog() + side.targetLog()).lines().toList();
            log.stream()
                    .skip(Math.max(0, log.size() - LOG_LINES))
                    .forEach(line -> terminal.print(Line.of(Style.FAINT, "  | " + line)));
        }
    }
}
