package dev.fixproof.cli.attestation;

import dev.fixproof.cli.proof.ProgressView;
import dev.fixproof.cli.proof.ProofPrinter;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.cli.verify.InstallOptions;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.attestation.Bundle;
import dev.fixproof.core.attestation.Statement;
import dev.fixproof.core.attestation.VerifyingKey;
import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.Archives;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs an exported proof on this machine, so that its outcome needs no trust in whoever ran it first. */
@Command(
        name = "replay",
        header = "Run an exported proof again here, and say whether it agrees.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:It agrees.",
            "1:It disagrees, or the bundle is not what its attestation names.",
            "2:The call or the bundle is wrong.",
            "4:Infrastructure error."
        })
public final class ReplayCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "BUNDLE", description = "From 'fixproof attest export --bundle'.")
    Path file;

    @Option(names = "--key", paramLabel = "PEM", description = "The signer's public key. Default: the bundle's own.")
    @Nullable
    Path keyFile;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    boolean json;

    @Mixin
    InstallOptions installs;

    ReplayCommand(Shell shell) {
        this.terminal = shell.terminal();
    }

    /** {@code otherImages} are those whose id here is not the attested one. */
    record Result(
            boolean agrees,
            Audit attestation,
            List<String> otherImages,
            @Nullable Proof proof) {}

    @Override
    public Integer call() throws IOException {
        Bundle bundle;
        try (InputStream in = Files.newInputStream(file)) {
            bundle = Bundle.from(Archives.read(in));
        }
        VerifyingKey key = keyFile == null ? bundle.key() : AttestCommand.readKey(keyFile);
        Audit audit = Audit.of(bundle.attestation(), key, bundle.source(), bundle.patch(), bundle.kit());
        Result result = audit.valid() ? compare(audit, prove(bundle)) : new Result(false, audit, List.of(), null);
        Proof proof = result.proof();
        if (json) {
            terminal.json(result);
        } else {
            audit.lines().forEach(terminal::print);
            if (proof != null) {
                print(result, proof);
            }
        }
        if (proof != null && proof.outcome() == Outcome.ERROR) {
            return ExitCode.INFRASTRUCTURE;
        }
        return result.agrees() ? ExitCode.OK : ExitCode.REFUTED;
    }

    private Proof prove(Bundle bundle) {
        ProofRequest request =
                new ProofRequest(LocalSandbox.TENANT, bundle.source(), KitReader.read(bundle.kit()), bundle.patch());
        try (LocalSandbox sandbox = LocalSandbox.start();
                ProgressView view = new ProgressView(terminal, 1, false, json)) {
            return view.watch("replay", progress -> new Prover(sandbox, installs.settings()).prove(request, progress));
        }
    }

    private static Result compare(Audit audit, Proof proof) {
        Statement.Predicate claim = audit.claim();
        boolean agrees = proof.outcome() == claim.outcome()
                && Set.copyOf(proof.reasons()).equals(Set.copyOf(claim.reasons()));
        List<String> otherImages = proof.subject().images().entrySet().stream()
                .filter(image ->
                        !image.getValue().equals(claim.inputs().images().get(image.getKey())))
                .map(image -> image.getKey())
                .toList();
        return new Result(agrees, audit, otherImages, proof);
    }

    private void print(Result result, Proof proof) {
        terminal.print("");
        ProofPrinter.lines("replay", proof, false).forEach(terminal::print);
        terminal.print("");
        result.otherImages()
                .forEach(image ->
                        terminal.print("The image %s is another build than the attested one.".formatted(image)));
        String here = "  Here it is " + Audit.spoken(proof.outcome(), proof.reasons()) + ".";
        if (result.agrees()) {
            terminal.print(Line.of(Style.GOOD, "AGREES").add(here));
        } else if (proof.outcome() != Outcome.ERROR) {
            terminal.print(Line.of(Style.BAD, "DISAGREES").add(here));
        }
    }
}
