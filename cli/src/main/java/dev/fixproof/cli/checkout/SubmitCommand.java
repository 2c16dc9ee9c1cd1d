package dev.fixproof.cli.checkout;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.proof.PatchFile;
import dev.fixproof.cli.proof.ProgressView;
import dev.fixproof.cli.proof.ProofOutput;
import dev.fixproof.cli.proof.Verifications;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The second half of a fix by hand. */
@Command(
        name = "submit",
        header = "Upload the edits in a checkout as a patch, and wait for its proof.",
        description = "The exit codes are those of 'fixproof verify'.",
        sortOptions = false)
public final class SubmitCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The checkout. Default: this folder.")
    Path folder = Path.of(".");

    @Option(names = "--dry-run", description = "Print the patch, and send nothing.")
    boolean dryRun;

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave changes to these paths out.")
    List<String> excluded = new ArrayList<>();

    @Option(names = "--all", description = "Also send new files that look like caches or editors' backups.")
    boolean all;

    @Option(names = "--finding", paramLabel = "ID", description = "The finding. Default: the checkout's.")
    @Nullable
    String finding;

    @Option(names = "--patch", paramLabel = "FILE", description = "Send this patch instead; - reads stdin.")
    @Nullable
    Path patchPath;

    @Option(names = "--fixer", paramLabel = "NAME", description = "Who wrote it. Default: the token's name.")
    @Nullable
    String fixer;

    @Option(names = "--model", paramLabel = "NAME", description = "The model that wrote it.")
    @Nullable
    String model;

    @Option(names = "--input-tokens", paramLabel = "N", description = "What the model read.")
    @Nullable
    Long inputTokens;

    @Option(names = "--output-tokens", paramLabel = "N", description = "What the model wrote.")
    @Nullable
    Long outputTokens;

    @Option(names = "--cost-usd", paramLabel = "AMOUNT", description = "What writing it cost.")
    @Nullable
    BigDecimal costUsd;

    @Option(names = "--duration-ms", paramLabel = "N", description = "How long writing it took.")
    @Nullable
    Long durationMs;

    @Mixin
    ProofOutput output;

    SubmitCommand(Shell shell) {
        this.shell = shell;
    }

    private record Usage(
            @Nullable String model,
            @Nullable Long inputTokens,
            @Nullable Long outputTokens,
            @Nullable BigDecimal costUsd,
            @Nullable Long durationMs) {}

    @Override
    public Integer call() throws IOException {
        PatchFile patch = patch();
        if (dryRun) {
            shell.terminal().document(patch.content().bytes());
            return ExitCode.OK;
        }
        String id = finding != null ? finding : Checkout.around(folder).finding();
        Map<String, Object> details = new HashMap<>();
        details.put("usage", new Usage(model, inputTokens, outputTokens, costUsd, durationMs));
        if (fixer != null) {
            details.put("fixer", fixer);
        }
        output.open();
        try (ApiClient api = shell.api();
                Verifications verifications = new Verifications(api);
                ProgressView view = output.progress(1)) {
            JsonNode verification =
                    view.watch(patch.name(), progress -> verifications.submit(id, patch.content(), details, progress));
            if (!ExitHook.isInterrupted()) {
                output.print(patch.name(), verification);
            }
        }
        return output.finish();
    }

    private PatchFile patch() throws IOException {
        if (patchPath != null) {
            PatchFile.check(List.of(patchPath));
            return PatchFile.read(patchPath, shell.terminal());
        }
        Checkout checkout = Checkout.around(folder);
        Checkout.Edits edits = checkout.edits(excluded, all);
        if (!edits.leftOut().isEmpty()) {
            shell.terminal()
                    .note("Left out new files that look like caches or backups (%d, such as %s). --all sends them."
                            .formatted(edits.leftOut().size(), edits.leftOut().get(0)));
        }
        if (edits.patch().length == 0) {
            throw wrongCall("Nothing in %s has changed since the checkout.".formatted(checkout.folder()));
        }
        return new PatchFile(
                String.valueOf(checkout.folder().getFileName()), TreeFile.of(TreeFile.Kind.REGULAR, edits.patch()));
    }
}
