package dev.fixproof.cli.verify;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.proof.PatchFile;
import dev.fixproof.cli.proof.ProgressView;
import dev.fixproof.cli.proof.ProofOutput;
import dev.fixproof.cli.shell.Background;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Proves or refutes patches, here or on a server. */
@Command(
        name = "verify",
        header = "Prove or refute patches against a kit.",
        customSynopsis = {
            "fixproof verify --source DIR --kit DIR --patch FILE... [OPTIONS]",
            "       fixproof verify [--source DIR] --kit DIR --base REF [--head REF] [OPTIONS]"
        },
        description = {
            "",
            "Runs the kit's attacks and feature checks before and after each patch, in containers with no network."
                    + " With FIXPROOF_URL and FIXPROOF_TOKEN set, that server runs them.",
            ""
        },
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Every patch is verified.",
            "1:Some patch is not verified.",
            "2:The call or the kit is wrong.",
            "3:None is refuted, but the evidence for some is insufficient.",
            "4:Infrastructure error, and no patch is refuted."
        },
        footer = {
            "",
            "Examples:",
            "  fixproof verify --source app --kit kit --patch fix.diff",
            "  fixproof verify --kit .fixproof --base origin/main --head HEAD --junit proof.xml"
        })
public final class VerifyCommand implements Callable<Integer> {
    private static final int MOST_JOBS = 64;

    private final Shell shell;

    @Option(names = "--source", paramLabel = "DIR", description = "The unpatched code. Default: this folder.")
    Path source = Path.of(".");

    @Option(names = "--kit", paramLabel = "DIR", required = true, description = "The folder with fixproof.yml.")
    Path kitPath;

    @Option(
            names = "--patch",
            paramLabel = "FILE",
            arity = "1..*",
            description = "A diff or a JSON list of edits; - reads stdin. Each is proven by itself.")
    List<Path> patchPaths = new ArrayList<>();

    @Option(names = "--base", paramLabel = "REF", description = "Take the source from this commit.")
    @Nullable
    String base;

    @Option(names = "--head", paramLabel = "REF", description = "Prove the change from --base to here. Default: HEAD.")
    @Nullable
    String head;

    @Mixin
    ProofOutput output;

    @Mixin
    InstallOptions installs;

    @Option(names = "--jobs", paramLabel = "N", description = "Patches at a time. Default: cores + 1, at most 8.")
    int jobs = Math.min(8, Runtime.getRuntime().availableProcessors() + 1);

    @Option(names = "--project", paramLabel = "NAME", description = "Where a server files the run. Default: cli.")
    String project = "cli";

    VerifyCommand(Shell shell) {
        this.shell = shell;
    }

    private record Work(Tree source, List<PatchFile> patches) {}

    @Override
    public Integer call() throws IOException {
        try {
            return verify();
        } catch (RuntimeException fault) {
            throw output.shown(fault);
        }
    }

    private int verify() throws IOException {
        checkCall();
        output.open();
        if (shell.hasServer()) {
            installs.noteIfGiven();
            Kit kit = Inputs.kit(kitPath);
            Work work = read(kit);
            try (Bench bench = new ServerBench(shell.api(), project, source, work.source(), kit)) {
                return prove(bench, work.patches());
            }
        }
        try (LocalSandbox sandbox = LocalSandbox.start()) {
            Kit kit = Inputs.kit(kitPath);
            Work work = read(kit);
            int atOnce = Math.min(jobs, work.patches().size());
            return prove(new LocalBench(sandbox, installs.settings(), work.source(), kit, atOnce), work.patches());
        }
    }

    private void checkCall() {
        if (base == null && head != null) {
            throw wrongCall("--head needs --base: the commit that has the hole.");
        }
        if (patchPaths.isEmpty() == (base == null)) {
            throw wrongCall("Give either --patch FILE, or --base REF to take the patch from git.");
        }
        if (jobs < 1 || jobs > MOST_JOBS) {
            throw wrongCall("--jobs must be from 1 to " + MOST_JOBS + ".");
        }
        Inputs.folder("--source", source);
        PatchFile.check(patchPaths);
    }

    private Work read(Kit kit) throws IOException {
        if (base == null) {
            List<PatchFile> patches = new ArrayList<>();
            for (Path path : patchPaths) {
                patches.add(PatchFile.read(path, shell.terminal()));
            }
            return new Work(Inputs.source(source, kitPath, kit), patches);
        }
        String tip = Objects.requireNonNullElse(head, "HEAD");
        GitChange change = GitChange.read(source, base, tip, kitPath, kit);
        change.cautions().forEach(shell.terminal()::note);
        return new Work(change.source(), List.of(new PatchFile(base + ".." + tip, change.patch())));
    }

    private int prove(Bench bench, List<PatchFile> patches) throws IOException {
        ExecutorService workers = Executors.newFixedThreadPool(jobs, Background::thread);
        try (ProgressView view = output.progress(patches.size())) {
            List<Future<Proof>> proofs = new ArrayList<>();
            for (PatchFile patch : patches) {
                proofs.add(workers.submit(
                        () -> view.watch(patch.name(), progress -> bench.prove(patch.content(), progress))));
            }
            for (int i = 0; i < patches.size(); i++) {
                Proof proof = Background.await(proofs.get(i));
                if (ExitHook.isInterrupted()) {
                    return ExitCode.INFRASTRUCTURE;
                }
                if (i == patches.size() - 1) {
                    // Removing the containers takes longer than printing, so it begins first.
                    Background.thread(bench::close).start();
                }
                output.print(patches.get(i).name(), proof);
            }
        } finally {
            workers.shutdownNow();
        }
        return output.finish();
    }
}
