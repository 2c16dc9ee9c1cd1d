package dev.fixproof.cli.finding;

import static dev.fixproof.cli.client.ApiClient.path;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Gives a finding what a proof needs. */
@Command(name = "attach", header = "Upload a finding's source, its kit, or both.", sortOptions = false)
public final class AttachCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(paramLabel = "FINDING", description = "The finding's id.")
    String finding;

    @Option(names = "--source", paramLabel = "DIR", description = "The unpatched code.")
    @Nullable
    Path sourcePath;

    @Option(names = "--kit", paramLabel = "DIR", description = "The folder with fixproof.yml.")
    @Nullable
    Path kitPath;

    AttachCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        if (sourcePath == null && kitPath == null) {
            throw Shell.wrongCall("Give --source DIR, --kit DIR, or both.");
        }
        Kit kit = kitPath == null ? null : Inputs.kit(kitPath);
        Tree source = null;
        if (sourcePath != null) {
            source = kit == null || kitPath == null
                    ? Folders.read(Inputs.folder("--source", sourcePath))
                    : Inputs.source(sourcePath, kitPath, kit);
        }
        try (ApiClient api = shell.api()) {
            if (kit != null) {
                upload(api, "kit", kit.files());
            }
            if (source != null) {
                upload(api, "source", source);
            }
        }
        return 0;
    }

    private void upload(ApiClient api, String part, Tree files) {
        String digest = api.put(path("/findings/{}/{}", finding, part), files)
                .path("digest")
                .asString();
        shell.terminal().print("Uploaded the %s: %s".formatted(part, digest));
    }
}
