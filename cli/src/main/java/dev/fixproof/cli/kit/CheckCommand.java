package dev.fixproof.cli.kit;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.cli.verify.InstallOptions;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Grades a kit on the unpatched code, here or on a server. */
@Command(
        name = "check",
        header = "Run a kit on the unpatched code alone, and grade it.",
        description = {
            "",
            "Shows which attacks fire, which benign checks count, what is noisy, and what is missing for a patch ever"
                    + " to be verified. With FIXPROOF_URL and FIXPROOF_TOKEN set, that server runs it.",
            ""
        },
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:The kit can verify a patch.",
            "2:The call or the kit is wrong.",
            "3:No patch could be verified with it.",
            "4:Infrastructure error."
        })
final class CheckCommand implements Callable<Integer> {
    private static final String WAIT = "?wait=30";

    private final Shell shell;

    @Option(names = "--source", paramLabel = "DIR", description = "The unpatched code. Default: this folder.")
    Path source = Path.of(".");

    @Option(names = "--kit", paramLabel = "DIR", description = "The folder with fixproof.yml.")
    @Nullable
    Path kitPath;

    @Option(names = "--finding", paramLabel = "ID", description = "Check the source and kit that a finding has.")
    @Nullable
    String finding;

    @Option(names = "--project", paramLabel = "NAME", description = "Where a server files the run. Default: cli.")
    String project = "cli";

    @Mixin
    InstallOptions installs;

    @Option(names = "--json", description = "Print the grade as one object.")
    boolean json;

    @Option(
            names = {"-v", "--verbose"},
            description = "List every generated attack that fires, and whole logs.")
    boolean verbose;

    CheckCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        KitGrade grade;
        try {
            grade = grade();
        } finally {
            shell.terminal().status("");
        }
        if (json) {
            shell.terminal().json(grade);
        } else {
            GradePrinter.lines(grade, verbose).forEach(shell.terminal()::print);
        }
        return grade.canVerify() ? ExitCode.OK : ExitCode.INSUFFICIENT_EVIDENCE;
    }

    private KitGrade grade() throws IOException {
        if (finding != null && kitPath == null) {
            try (ApiClient api = shell.api()) {
                return onServer(api, finding);
            }
        }
        if (kitPath == null || finding != null) {
            throw wrongCall("Give either --kit DIR, or --finding ID to check what that finding has on the server.");
        }
        Kit kit = Inputs.kit(kitPath);
        Tree files = Inputs.source(source, kitPath, kit);
        if (shell.hasServer()) {
            try (ApiClient api = shell.api()) {
                String id = api.post(path("/projects/{}/findings", project), Map.of("title", "Check of a kit"))
                        .path("id")
                        .asString();
                api.put(path("/findings/{}/kit", id), kit.files());
                api.put(path("/findings/{}/source", id), files);
                return onServer(api, id);
            }
        }
        try (LocalSandbox sandbox = LocalSandbox.start()) {
            Prover prover = new Prover(sandbox, installs.settings());
            prover.prepare(LocalSandbox.TENANT, files, kit, 0);
            return prover.grade(LocalSandbox.TENANT, files, kit, (side, step) -> shell.terminal()
                    .status(Words.of(step).replace('-', ' ')));
        }
    }

    private KitGrade onServer(ApiClient api, String findingId) {
        installs.noteIfGiven();
        shell.terminal().status("waiting for the server");
        JsonNode check = api.post(path("/findings/{}/kit-checks", findingId) + WAIT, Map.of());
        while (!check.path("endedAt").isString()) {
            check = api.get(path("/kit-checks/{}", check.path("id").asString()) + WAIT);
        }
        if (check.path("error").isObject()) {
            Proof.Fault fault = Json.mapper().treeToValue(check.path("error"), Proof.Fault.class);
            throw new FixproofException(fault.cause(), fault.message());
        }
        return Json.mapper().treeToValue(check.path("result"), KitGrade.class);
    }
}
