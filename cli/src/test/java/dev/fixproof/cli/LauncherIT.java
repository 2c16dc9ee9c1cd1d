package dev.fixproof.cli;

import static dev.fixproof.cli.Launcher.FIXPROOF;
import static dev.fixproof.cli.Launcher.command;
import static dev.fixproof.cli.Launcher.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void worksThroughAChainOfLinksFromAnotherFolder() throws IOException {
        Files.createSymbolicLink(folder.resolve("first"), FIXPROOF);
        Path link = Files.createDirectory(folder.resolve("my bin")).resolve("fixproof");
        Files.createSymbolicLink(link, Path.of("../first"));

        assertThat(run(command(link, "--version").directory(folder.toFile())).out())
                .matches("fixproof \\d[\\w.-]+\n");
    }

    @Test
    void anUnpackedArchiveMakesItsClassArchiveAfterTheFirstProofAndSurvivesABrokenOne() throws IOException {
        Path launcher = Files.createDirectories(folder.resolve("fix proof/bin")).resolve("fixproof");
        run(command("cp", FIXPROOF, launcher));
        run(command("cp", "-R", Run.ROOT.resolve("cli/target/lib"), folder.resolve("fix proof/lib")));

        Run first = run(command(launcher, Example.NODE.verify("kept-inside-root.diff", "--json")));

        assertThat(first.exit()).as(first.err()).isZero();
        assertThat(first.jsonLines()).hasSize(1);
        assertThat(first.err()).isEmpty();
        Path cache = folder.resolve("fix proof/cache");
        await().atMost(Duration.ofMinutes(2))
                .until(() ->
                        list(cache).size() == 1 && list(cache).get(0).toString().endsWith(".jsa"));
        Path archive = list(cache).get(0);
        ProcessBuilder strict = command(launcher, "--version");
        strict.environment().put("FIXPROOF_JAVA_OPTS", "-Xshare:on");
        assertThat(run(strict).exit()).isZero();

        Files.delete(archive);
        Files.writeString(archive, "not an archive");

        assertThat(run(strict).exit()).isNotZero();
        Run afterwards = run(command(launcher, "--version"));
        assertThat(afterwards.out()).startsWith("fixproof ").hasLineCount(1);
        assertThat(afterwards.err()).isEmpty();
    }

    @Test
    void withNoEngineEveryPatchGetsAnErrorLine() throws IOException {
        ProcessBuilder verify =
                command(FIXPROOF, Example.NODE.verify("kept-inside-root.diff", "always-empty.diff", "--json"));
        verify.environment().put("DOCKER_HOST", "unix://" + folder.resolve("none.sock"));

        Run run = run(verify);

        assertThat(run.exit()).isEqualTo(4);
        assertThat(run.jsonLines()).hasSize(2).allSatisfy(proof -> {
            assertThat(proof.path("outcome").asString()).isEqualTo("error");
            assertThat(proof.at("/error/cause").asString()).isEqualTo("engine-unavailable");
        });
    }

    @Test
    void anInterruptLeavesNoContainerAndPrintsNoOutcome() throws IOException {
        Path kit = Files.createDirectory(folder.resolve("kit"));
        // An unusual process limit tells this run's containers from any others on the engine.
        long pids = 20_000 + ProcessHandle.current().pid() % 10_000;
        Files.writeString(
                kit.resolve("fixproof.yml"),
                Files.readString(Example.NODE.kit().resolve("fixproof.yml"))
                        + "build: sleep 100\nlimits: {seconds: 120, pids: %d}\n".formatted(pids));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        Path patch = Example.NODE.patch("always-empty.diff");
        Process verify = command(
                        FIXPROOF, "verify", "-v", "--source", Example.NODE.source(), "--kit", kit, "--patch", patch)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(err).contains("patched: building"));
            assertThat(pidLimitsOfAllContainers()).contains(Long.toString(pids));
        } finally {
            verify.destroy();
        }

        assertThat(verify.onExit().join().exitValue()).isEqualTo(128 + 15);
        assertThat(pidLimitsOfAllContainers()).doesNotContain(Long.toString(pids));
        assertThat(out).isEmptyFile();
    }

    private static List<String> pidLimitsOfAllContainers() throws IOException {
        return run(command("sh", "-c", "docker inspect -f '{{.HostConfig.PidsLimit}}' $(docker ps -aq)"))
                .out()
                .lines()
                .toList();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
