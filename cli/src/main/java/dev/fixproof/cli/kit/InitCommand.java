package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes a first kit. It runs nothing, and sends the request nowhere. */
@Command(
        name = "init",
        header = "Write a short kit from a source folder and a curl command or a finding.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  fixproof kit init --source app --cwe 89 --curl 'curl localhost:8000/search?q=lamp'",
            "  fixproof kit init --source app --report zap.json --pick 2"
        })
final class InitCommand implements Callable<Integer> {
    private static final int MAX_CURL_BYTES = 1 << 20;

    private final Shell shell;

    @Option(names = "--source", paramLabel = "DIR", description = "The unpatched code. Default: this folder.")
    Path source = Path.of(".");

    @Option(names = "--kit", paramLabel = "DIR", description = "Where to write fixproof.yml. Default: kit.")
    Path kit = Path.of("kit");

    @Option(
            names = "--curl",
            paramLabel = "COMMAND",
            description = "An honest request to the vulnerable feature; - reads stdin.")
    @Nullable
    String curl;

    @Option(names = "--report", paramLabel = "FILE", description = "A scanner's report that holds the finding.")
    @Nullable
    Path report;

    @Option(names = "--pick", paramLabel = "N", description = "Which of the report's findings, if it has several.")
    @Nullable
    Integer pick;

    @Option(names = "--finding", paramLabel = "ID", description = "A finding on the server.")
    @Nullable
    String finding;

    @Option(names = "--cwe", paramLabel = "N", description = "The class of weakness, such as 89.")
    @Nullable
    String cwe;

    @Option(
            names = "--parameter",
            paramLabel = "NAME",
            description = "The vulnerable parameter, header or path segment.")
    @Nullable
    String parameter;

    InitCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        if (Stream.of(curl, report, finding).allMatch(given -> given == null) || (report != null && finding != null)) {
            throw wrongCall("Say what is vulnerable: --curl 'curl URL', --report FILE or --finding ID.");
        }
        Path manifest = kit.resolve(Kit.MANIFEST);
        if (Files.exists(manifest)) {
            throw wrongCall("%s is already there. Name another folder with --kit, or remove it.".formatted(manifest));
        }
        Path root = Inputs.folder("--source", source).toRealPath();
        if (Files.exists(kit) && Files.isSameFile(Inputs.folder("--kit", kit), root)) {
            throw wrongCall("--kit and --source are the same folder. Give the kit a folder of its own.");
        }
        List<String> guesses = new ArrayList<>();
        Code code = new Code(Folders.read(root));
        Sample honest = curl == null ? null : Curl.parse(curlText(curl));
        Lead lead = lead();
        String packageUrl = lead.packageUrl();
        String text = packageUrl != null && honest == null
                ? new DependencyScaffold(code, guesses).write(packageUrl, lead.fixedVersions())
                : new Scaffold(code, lead, honest, guesses).write(cwe, parameter);
        KitReader.read(Tree.of(Map.of(new RepoPath(Kit.MANIFEST), TreeFile.of(text))));

        Files.createDirectories(kit);
        Files.writeString(manifest, text, StandardOpenOption.CREATE_NEW);
        shell.terminal().print("Wrote %s. Guessed:".formatted(manifest));
        guesses.forEach(guess -> shell.terminal().print("  - " + guess));
        shell.terminal().print("Next: fixproof kit check --source %s --kit %s".formatted(source, kit));
        return ExitCode.OK;
    }

    private Lead lead() throws IOException {
        if (report != null) {
            return Lead.inReport(report, pick, shell.terminal());
        }
        if (finding == null) {
            return Lead.NONE;
        }
        try (ApiClient api = shell.api()) {
            return Lead.of(api.get(ApiClient.path("/findings/{}", finding)));
        }
    }

    private String curlText(String given) throws IOException {
        if (!given.equals("-")) {
            return given;
        }
        byte[] typed = shell.terminal().input().readNBytes(MAX_CURL_BYTES + 1);
        if (typed.length > MAX_CURL_BYTES) {
            throw wrongCall("--curl: the command is longer than 1 MiB. Shorten its body.");
        }
        return new String(typed, UTF_8).replace("\uFEFF", "");
    }
}
