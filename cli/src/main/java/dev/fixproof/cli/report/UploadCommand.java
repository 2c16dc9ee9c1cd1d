package dev.fixproof.cli.report;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.report.FindingFile.Triage;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.report.Alert;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends scanned findings to a server, all or none. */
@Command(
        name = "upload",
        header = "Send the findings that you kept to a server.",
        description = "Sending one again updates it. An upload is a selection, so it closes nothing.",
        sortOptions = false)
public final class UploadCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "What 'scan' wrote. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of(FindingFolder.DEFAULT);

    @Mixin
    Destination destination;

    @Option(names = "--select-all", description = "Select the undecided too. Dropped findings are never sent.")
    boolean selectAll;

    @Option(names = "--interactive", description = "Ask about each finding.")
    boolean interactive;

    @Option(names = "--auto-confirm", description = "Send without the last question.")
    boolean autoConfirm;

    @Option(names = "--json", description = "Print the counts as JSON.")
    boolean json;

    UploadCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        try (ApiClient api = shell.api()) {
            String project = destination.project();
            List<Alert> selected = select(new FindingFolder(folder).reported());
            String question = "Send %d to project %s at %s?".formatted(selected.size(), project, api.server());
            if (selected.isEmpty() || !(autoConfirm || agrees(question, false))) {
                shell.terminal().note("Nothing was sent.");
                return 0;
            }
            byte[] report = Json.mapper().writeValueAsBytes(selected);
            destination.print(shell.terminal(), destination.send(api, true, out -> out.write(report)), json);
        }
        return 0;
    }

    private List<Alert> select(List<FindingFile> files) {
        List<Alert> selected = new ArrayList<>();
        int undecided = 0;
        for (FindingFile file : files) {
            if (file.triage() == Triage.DROP) {
                continue;
            }
            boolean wanted = selectAll || file.triage() == Triage.KEEP;
            if (interactive) {
                AlertText.show(shell.terminal(), file.alert());
                wanted = agrees("Select it?", wanted);
            } else if (!wanted) {
                undecided++;
            }
            if (wanted) {
                selected.add(file.alert());
            }
        }
        if (undecided > 0) {
            shell.terminal()
                    .note("%d undecided, and left out. Run 'fixproof triage', or add --select-all."
                            .formatted(undecided));
        }
        return selected;
    }

    private boolean agrees(String question, boolean byDefault) {
        while (true) {
            String answer = shell.terminal()
                    .ask(question + (byDefault ? " [Y/n]" : " [y/N]"))
                    .orElseThrow(() -> Shell.wrongCall("Nobody answered, so nothing was sent. In a script, use"
                            + " --auto-confirm without --interactive."))
                    .toLowerCase(Locale.ROOT);
            if (answer.matches("|y|yes|n|no")) {
                return answer.isEmpty() ? byDefault : answer.startsWith("y");
            }
        }
    }
}
