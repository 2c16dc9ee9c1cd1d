package dev.fixproof.sandbox.docker;

import static dev.fixproof.sandbox.Cells.AMPLE;
import static dev.fixproof.sandbox.Cells.plain;
import static dev.fixproof.sandbox.Cells.shell;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.sandbox.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CleanUpTest {
    @Test
    void aShutdownHookLeavesNothingEvenWhileCellsAreOpening() throws Exception {
        Process runner = startRunner("opening");
        try {
            String label = labelOf(runner);
            await().atMost(AMPLE).until(() -> Docker.containers(label).size() > 1);

            runner.destroy();
            runner.waitFor();

            assertThat(Docker.containers(label)).isEmpty();
        } finally {
            runner.destroyForcibly();
        }
    }

    @Test
    void containersEndByThemselvesWhenTheirRunnerIsKilled() throws Exception {
        Process runner = startRunner("busy");
        try {
            String label = labelOf(runner);
            assertThat(Docker.containers(label)).hasSize(2);

            runner.destroyForcibly();

            await().atMost(AMPLE).until(() -> Docker.containers(label).isEmpty());
        } finally {
            runner.destroyForcibly();
        }
    }

    @Test
    void aSweepTakesWhatDeadRunnersLeftAndNothingElse() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Sweep owner = new Sweep();
        String label = Sweep.RUNNER + "=" + owner.runner();
        String pid = Long.toString(dead.pid());
        try {
            String ofALiveRunner = create(owner, Map.of());
            String fromElsewhere = create(owner, Map.of(Sweep.MACHINE, "another", Sweep.PID, pid));
            create(owner, Map.of(Sweep.PID, pid));
            create(owner, Map.of(Sweep.MACHINE, "another", Sweep.DEADLINE, "1"));

            new Sweep().run(Docker.ENGINE);

            await().untilAsserted(() ->
                    assertThat(Docker.containers(label)).containsExactlyInAnyOrder(ofALiveRunner, fromElsewhere));
        } finally {
            Docker.remove(Docker.containers(label));
        }
    }

    private static String create(Sweep owner, Map<String, String> changed) {
        Map<String, String> labels = new HashMap<>(owner.labels("app"));
        labels.putAll(changed);
        return Docker.ENGINE
                .post("/containers/create", Map.of("Image", "fixproof/base", "Labels", labels))
                .orThrow("create")
                .path("Id")
                .asString();
    }

    private static Process startRunner(String mode) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        return new ProcessBuilder(
                        List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Runner.class.getName(), mode))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static String labelOf(Process runner) throws IOException {
        return Sweep.RUNNER + "=" + runner.inputReader(UTF_8).readLine();
    }

    /** A runner in a process of its own. It prints its name when it is time to stop it, and ends with its stdin. */
    static final class Runner {
        private Runner() {}

        public static void main(String[] arguments) throws IOException {
            DockerSandbox sandbox = DockerSandbox.connect(DockerSandbox.Settings.oneShot());
            Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
            if (arguments[0].equals("busy")) {
                Cell cell = sandbox.open(plain("acme"));
                cell.app().start(shell("trap '' TERM HUP; sleep 100"));
                Cells.run(cell.app(), "true");
            } else {
                sandbox.prepare(plain("acme"), 3);
            }
            System.out.println(sandbox.runner());
            System.in.readAllBytes();
        }
    }
}
