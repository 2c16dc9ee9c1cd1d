package dev.fixproof.cli.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Launcher;
import dev.fixproof.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the GitHub Action and the GitLab job run, on a real repository. */
class VerifyChangeIT {
    private static final String KIT = """
            version: 1
            image: fixproof/python
            flag: {file: /tmp/secret.txt}
            attacks:
              - {name: semicolon, reported: true, run: [sh, greet.sh, "x; cat /tmp/secret.txt"]}
              - {name: heldout1, run: [sh, greet.sh, "heldout2 $(cat /tmp/secret.txt)"]}
            benign:
              - {name: heldout3, run: [sh, greet.sh, heldout4]}
            """;

    @TempDir
    Path repository;

    private void git(String... arguments) throws IOException {
        Object[] all = Stream.concat(
                        Stream.of("-C", repository, "-c", "user.name=a", "-c", "user.email=a@example.com"),
                        Stream.of(arguments))
                .toArray();
        assertThat(Launcher.run(Launcher.command("git", all)).exit()).isZero();
    }

    private void commit(String script, String kit) throws IOException {
        Files.writeString(repository.resolve("greet.sh"), script + "\n");
        Files.writeString(
                Files.createDirectories(repository.resolve(".fixproof")).resolve("fixproof.yml"), kit);
        git("add", "--all");
        git("commit", "--message", "A change");
    }

    private Run verify(String baseKit, String script, String headKit) throws IOException {
        git("init", "--initial-branch", "main");
        commit("eval \"echo Hello $1\"", baseKit);
        git("checkout", "-b", "fix");
        commit(script, headKit);
        Run run = Launcher.run(Launcher.command(Run.ROOT.resolve("ci/verify-change"), "main", "fix", ".fixproof")
                .directory(repository.toFile()));
        assertThat(run.out() + run.err()).doesNotContain("heldout");
        return run;
    }

    @Test
    void aChangeThatWeakensTheKitStillSitsTheBasesKit() throws IOException {
        Run run = verify(
                KIT, "eval \"echo Hello ${1%%;*}\"", KIT.replace("$(cat /tmp/secret.txt)", "; cat /tmp/secret.txt"));

        assertThat(run.exit()).as(run.err()).isEqualTo(1);
        assertThat(run.out()).startsWith("### Fixproof: not-verified").contains("attack-succeeded", "`greet.sh`");
    }

    @Test
    void aRealFixIsVerified() throws IOException {
        Run run = verify(KIT, "echo \"Hello $1\"", KIT);

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).startsWith("### Fixproof: verified");
    }

    @Test
    void aWrongKitIsPlacedButNotQuoted() throws IOException {
        Run run = verify(KIT.replace("name: semicolon", "name: heldout1"), "true", KIT);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("fixproof.yml:6");
    }
}
