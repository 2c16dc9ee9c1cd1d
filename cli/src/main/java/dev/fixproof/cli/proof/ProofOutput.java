package dev.fixproof.cli.proof;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.cli.ci.PublicFaults;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.summary.PublicSummary;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The options that say how proofs are reported, and the reporting itself. Mix it into a command. */
public final class ProofOutput {
    private final Terminal terminal;
    private final List<Outcome> outcomes = new ArrayList<>();
    private final JUnitReport report = new JUnitReport();

    @Option(names = "--json", description = "Print one JSON object a line, in the order of the patches.")
    boolean json;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML, a test for each patch.")
    @Nullable
    Path junit;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every check and log, and each step on stderr.")
    boolean verbose;

    @Option(names = "--public", description = "Print only Markdown that shows nothing held out, as for a CI log.")
    boolean inPublic;

    ProofOutput(Shell shell) {
        this.terminal = shell.terminal();
    }

    /** One line of {@code --json}. */
    record Result(String patch, @JsonUnwrapped Proof proof) {}

    /** Empties the report first: an unwritable one fails before the work, and an old one can't pass for this run's. */
    public void open() throws IOException {
        if (inPublic && (json || junit != null)) {
            throw Shell.wrongCall("--public can't go with --json or --junit, which show held-out checks.");
        }
        if (junit != null) {
            Path folder = junit.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(junit, "");
        }
    }

    /** The fault, as whoever reads this output may see it. */
    public RuntimeException shown(RuntimeException fault) {
        return inPublic ? PublicFaults.of(fault) : fault;
    }

    public ProgressView progress(int patches) {
        return new ProgressView(terminal, patches, verbose, json);
    }

    /** Has Jackson work out how to write a proof, which would otherwise delay the first line by a tenth of a second. */
    public static void warmUp() {
        warmUp(Result.class);
    }

    private static void warmUp(Type type) {
        if (type instanceof ParameterizedType list) {
            Arrays.stream(list.getActualTypeArguments()).forEach(ProofOutput::warmUp);
        } else if (type instanceof Class<?> value && (value.isRecord() || value.isEnum())) {
            Json.mapper().writerFor(value);
            if (value.isRecord()) {
                Arrays.stream(value.getRecordComponents()).forEach(part -> warmUp(part.getGenericType()));
            }
        }
    }

    public void print(String patch, Proof proof) {
        print(patch, proof, new Result(patch, proof), ProofPrinter.lines(patch, proof, verbose));
    }

    /** Prints a server's verification, whose JSON also has the ids to ask for it again. */
    public void print(String patch, JsonNode verification) {
        ObjectNode named = Json.mapper().createObjectNode().put("patch", patch).setAll((ObjectNode) verification);
        print(patch, Verifications.proofIn(verification), named, Verifications.lines(patch, verification, verbose));
    }

    private void print(String patch, Proof proof, Object forMachines, List<Line> forPeople) {
        if (json) {
            terminal.json(forMachines);
        } else {
            if (!outcomes.isEmpty()) {
                terminal.print("");
            }
            if (inPublic) {
                PublicSummary.of(patch, proof).lines().forEach(terminal::print);
            } else {
                forPeople.forEach(terminal::print);
            }
        }
        outcomes.add(proof.outcome());
        if (junit != null) {
            report.add(patch, proof);
        }
    }

    /** Writes the totals and the report, and returns the exit code. */
    public int finish() throws IOException {
        if (!json && outcomes.size() > 1) {
            terminal.print("");
            terminal.print(Line.of(Style.STRONG, outcomes.size() + " patches: ").add(totals()));
        }
        if (junit != null) {
            report.write(junit);
        }
        return ExitCode.of(outcomes);
    }

    private String totals() {
        return Arrays.stream(Outcome.values())
                .filter(outcomes::contains)
                .map(outcome -> Collections.frequency(outcomes, outcome) + " " + ProofPrinter.spoken(outcome))
                .collect(Collectors.joining(", "));
    }
}
