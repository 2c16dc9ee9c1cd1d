package dev.fixproof.cli.attestation;

import static dev.fixproof.cli.client.ApiClient.path;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.proof.PatchFile;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.core.attestation.Envelope;
import dev.fixproof.core.attestation.VerifyingKey;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fetches attestations, and checks them with no server. */
@Command(
        name = "attest",
        header = "Export a signed attestation, or check one offline.",
        synopsisSubcommandLabel = "COMMAND")
public final class AttestCommand {
    private final Shell shell;

    AttestCommand(Shell shell) {
        this.shell = shell;
    }

    @Command(name = "export", header = "Write a verification's attestation.json and key.pem to a folder.")
    void export(
            @Parameters(paramLabel = "VERIFICATION", description = "The verification's id.") String verification,
            @Option(names = "--to", paramLabel = "DIR", defaultValue = ".", description = "Default: this folder.")
                    Path folder,
            @Option(
                            names = "--bundle",
                            description = "Also write bundle.tar.gz for 'fixproof replay'. It holds the kit.")
                    boolean bundle)
            throws IOException {
        try (ApiClient api = shell.api()) {
            Path attestation =
                    save(api, path("/verifications/{}/attestation", verification), folder.resolve("attestation.json"));
            String keyId = Envelope.read(start(attestation)).signatures().get(0).keyid();
            save(api, ApiClient.with("/attestation-key", "id", keyId), folder.resolve("key.pem"));
            if (bundle) {
                save(api, path("/verifications/{}/bundle", verification), folder.resolve("bundle.tar.gz"));
            }
        }
    }

    @Command(
            name = "verify",
            header = "Check an attestation offline.",
            exitCodeListHeading = "%nExit codes:%n",
            exitCodeList = {
                "0:It is genuine, fits what was given, and attests 'verified'.",
                "1:It is not genuine, or is about another source, patch or kit.",
                "2:The call is wrong.",
                "3:It is genuine and fits, but attests another outcome."
            })
    int verify(
            @Parameters(paramLabel = "FILE", description = "The attestation.") Path file,
            @Option(names = "--key", paramLabel = "PEM", required = true, description = "The signer's public key.")
                    Path key,
            @Option(names = "--source", paramLabel = "DIR", description = "The unpatched code that it should be about.")
                    @Nullable
                    Path source,
            @Option(names = "--patch", paramLabel = "FILE", description = "The patch that it should be about.")
                    @Nullable
                    Path patch,
            @Option(names = "--kit", paramLabel = "DIR", description = "The kit that it should be about.") @Nullable
                    Path kit,
            @Option(names = "--json", description = "Print the result as one JSON object.") boolean json)
            throws IOException {
        Audit audit = Audit.of(
                Envelope.read(start(file)),
                readKey(key),
                source == null ? null : source(source, kit),
                patch == null ? null : patch(patch),
                kit == null ? null : Inputs.kit(kit).files());
        if (json) {
            shell.terminal().json(audit);
        } else {
            audit.lines().forEach(shell.terminal()::print);
        }
        if (!audit.valid()) {
            return ExitCode.REFUTED;
        }
        return audit.claim().outcome() == Outcome.VERIFIED ? ExitCode.OK : ExitCode.INSUFFICIENT_EVIDENCE;
    }

    static VerifyingKey readKey(Path pem) throws IOException {
        return VerifyingKey.fromPem(new String(start(pem), UTF_8));
    }

    private static Tree source(Path source, @Nullable Path kit) throws IOException {
        return kit == null
                ? KitCopies.removeFolders(
                        Folders.read(Inputs.folder("--source", source).toRealPath()))
                : Inputs.source(source, kit, Inputs.kit(kit));
    }

    private TreeFile patch(Path patch) throws IOException {
        PatchFile.check(List.of(patch));
        return PatchFile.read(patch, shell.terminal()).content();
    }

    private static byte[] start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(Envelope.MAX_BYTES + 1);
        }
    }

    private Path save(ApiClient api, String route, Path file) {
        api.download(route, in -> {
            Files.createDirectories(file.toAbsolutePath().resolveSibling("."));
            return Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        });
        shell.terminal().print("Wrote " + file.normalize());
        return file;
    }
}
