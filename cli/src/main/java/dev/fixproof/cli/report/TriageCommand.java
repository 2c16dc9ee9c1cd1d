package dev.fixproof.cli.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fixproof.cli.report.FindingFile.Triage;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.fault.FixproofException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Steps through scanned findings. Each answer is saved at once, so it can be stopped at any point. */
@Command(name = "triage", header = "Keep, drop or edit scanned findings, gravest first.")
public final class TriageCommand implements Callable<Integer> {
    private static final List<String> EDITABLE = List.of("title", "severity", "cwe");

    private final Terminal terminal;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "What 'scan' wrote. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of(FindingFolder.DEFAULT);

    @Option(names = "--all", description = "Also those that are decided already.")
    boolean all;

    TriageCommand(Shell shell) {
        this.terminal = shell.terminal();
    }

    @Override
    public Integer call() throws IOException {
        FindingFolder findings = new FindingFolder(folder);
        List<FindingFile> waiting = findings.reported().stream()
                .filter(file -> all || file.triage() == Triage.UNDECIDED)
                .toList();
        for (int i = 0; i < waiting.size(); i++) {
            Path path = waiting.get(i).path();
            terminal.print(Line.of(Style.FAINT, "[%d/%d] %s".formatted(i + 1, waiting.size(), path)));
            if (!decide(path)) {
                break;
            }
        }
        Map<Triage, Long> counts = findings.reported().stream().collect(groupingBy(FindingFile::triage, counting()));
        terminal.print("%d kept, %d dropped, %d undecided."
                .formatted(
                        counts.getOrDefault(Triage.KEEP, 0L),
                        counts.getOrDefault(Triage.DROP, 0L),
                        counts.getOrDefault(Triage.UNDECIDED, 0L)));
        return 0;
    }

    /** Returns whether to go on. The file is read anew for each step, as it may be open in an editor. */
    private boolean decide(Path path) {
        AlertText.show(terminal, FindingFile.read(path).alert());
        while (true) {
            String answer =
                    terminal.ask("[k]eep, [d]rop, [e]dit, [s]kip or [q]uit?").orElse("quit");
            switch (answer.toLowerCase(Locale.ROOT)) {
                case "k", "keep" -> {
                    FindingFile.read(path).decided(Triage.KEEP).save();
                    return true;
                }
                case "d", "drop" -> {
                    FindingFile.read(path).decided(Triage.DROP).save();
                    return true;
                }
                case "e", "edit" -> {
                    EDITABLE.forEach(key -> edit(path, key));
                    AlertText.show(terminal, FindingFile.read(path).alert());
                }
                case "s", "skip", "" -> {
                    return true;
                }
                case "q", "quit" -> {
                    return false;
                }
                default -> terminal.note("Answer k, d, e, s or q.");
            }
        }
    }

    private void edit(Path path, String key) {
        while (true) {
            String current = FindingFile.read(path).json().path(key).asString("");
            String value = terminal.ask("%s [%s]:".formatted(key, current)).orElse("");
            try {
                if (!value.isEmpty()) {
                    FindingFile.read(path)
                            .with(fields -> fields.put(key, value))
                            .save();
                }
                return;
            } catch (FixproofException refused) {
                terminal.note(refused.getMessage());
            }
        }
    }
}
