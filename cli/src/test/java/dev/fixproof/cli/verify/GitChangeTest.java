package dev.fixproof.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.cli.Example;
import dev.fixproof.cli.Launcher;
import dev.fixproof.cli.Run;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitChangeTest {
    @TempDir
    Path repository;

    private Path kit;

    @BeforeEach
    void commitABaseWithAKitInIt() throws IOException {
        kit = Files.createDirectories(repository.resolve("app/exam"));
        Files.copy(Example.SHOP.kit().resolve("fixproof.yml"), kit.resolve("fixproof.yml"));
        sh("git init -q; echo old >app/main.py; echo old >app/gone.py; : >app/empty; echo other >README");
        commit("git tag base");
    }

    @Test
    void thePatchTurnsTheBaseIntoTheHeadWhateverItsAttributesSay() throws IOException {
        sh("""
                echo new >app/main.py; chmod +x app/main.py; rm app/gone.py; printf '\\0\\377' >'app/a b.bin'
                ln -s main.py app/link; echo '* export-ignore -diff' >.gitattributes
                """);
        commit("");

        assertThat(patched(read(repository)).digest())
                .isEqualTo(Folders.read(repository, kit).digest());
    }

    @Test
    void theKitIsInNeitherSourceNorPatch() throws IOException {
        sh("echo '# secret' >>app/exam/fixproof.yml; echo secret >app/exam/new.py; echo new >app/main.py");
        commit("");

        GitChange change = read(repository);

        assertThat(change.source().files().keySet()).map(RepoPath::value).noneMatch(path -> path.contains("exam"));
        assertThat(change.patch().text()).contains("main.py").doesNotContain("secret");
        assertThat(change.cautions()).singleElement().asString().contains("changes the kit");
    }

    @Test
    void aFolderInsideTheRepositoryIsTheWholeSourceAndTheWorkTreeIsLeftAlone() throws IOException {
        sh("echo new >app/main.py; echo changed >README");
        commit("echo uncommitted >app/main.py");

        Tree patched = patched(read(repository.resolve("app")));

        assertThat(patched.files().keySet()).map(RepoPath::value).containsExactly("empty", "gone.py", "main.py");
        assertThat(patched.file("main.py").orElseThrow().text()).isEqualTo("new\n");
        assertThat(sh("git status --porcelain")).isEqualTo(" M app/main.py\n");
    }

    @Test
    void aMovedSubmoduleIsRefusedRatherThanIgnored() throws IOException {
        sh("git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),vendor; mkdir vendor");
        commit("");

        assertThatThrownBy(() -> read(repository)).hasMessageContaining("submodule vendor");
    }

    @Test
    void aNewManifestHidesNoCodeFromTheProof() throws IOException {
        sh("mkdir plugins; echo hole >plugins/a.py");
        commit("git tag -f base");
        sh(": >plugins/fixproof.yml");
        commit("");

        assertThat(patched(read(repository)).file("plugins/a.py")).isPresent();
    }

    @Test
    void anUnknownRevisionIsAWrongCall() {
        Run run = Run.fixproof("verify", "--source", repository, "--kit", kit, "--base=--output=x");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("git finds no commit '--output=x'");
    }

    private GitChange read(Path source) throws IOException {
        return GitChange.read(source, "base", "HEAD", kit, Inputs.kit(kit));
    }

    private static Tree patched(GitChange change) {
        PatchResult result = Patches.apply(change.source(), change.patch().bytes());
        assertThat(result).isInstanceOf(PatchResult.Applied.class);
        return ((PatchResult.Applied) result).tree();
    }

    private void commit(String then) throws IOException {
        sh("git add -A; git -c user.name=Test -c user.email=test@example.org commit -qm change; " + then);
    }

    private String sh(String script) throws IOException {
        ProcessBuilder shell = Launcher.command("sh", "-ec", script).directory(repository.toFile());
        shell.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        Run run = Launcher.run(shell);
        assertThat(run.exit()).as(run.err()).isZero();
        return run.out();
    }
}
