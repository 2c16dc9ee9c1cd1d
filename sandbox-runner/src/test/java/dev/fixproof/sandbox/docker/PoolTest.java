package dev.fixproof.sandbox.docker;

import static dev.fixproof.sandbox.Cells.AMPLE;
import static dev.fixproof.sandbox.Cells.output;
import static dev.fixproof.sandbox.Cells.plain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.sandbox.Cells;
import dev.fixproof.sandbox.docker.DockerSandbox.Settings;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PoolTest {
    @Test
    void aRelayIsUsedAgainForItsOwnTenantOnly() {
        try (DockerSandbox sandbox = DockerSandbox.connect(Settings.pooled(1))) {
            sandbox.prepare(plain("nobody"), 1);
            awaitWarm(sandbox);
            String first = namespace(sandbox, "acme");
            assertThat(sandbox.poolHits()).as("an unused cell serves anyone").isEqualTo(1);
            awaitWarm(sandbox);

            try (Cell other = sandbox.open(plain("globex"))) {
                assertThat(namespace(other)).isNotEqualTo(first);
                assertThat(namespace(sandbox, "acme")).isEqualTo(first);
            }
            assertThat(sandbox.poolHits()).isEqualTo(2);
            assertThat(sandbox.poolMisses()).isEqualTo(1);
        }
    }

    @Test
    void oneShotStartsOnlyWhatIsAskedFor() {
        try (DockerSandbox sandbox = DockerSandbox.connect(Settings.oneShot())) {
            sandbox.prepare(plain("acme"), 1);
            sandbox.prepare(plain("acme"), 1);

            try (Cell cell = sandbox.open(plain("acme"))) {
                assertThat(cell.isolation().holds()).isTrue();
                assertThat(Docker.containers(sandbox, "app")).hasSize(1);
            }

            await().atMost(AMPLE).until(() -> Docker.containers(sandbox, "app").isEmpty());
            assertThat(Docker.containers(sandbox, "relay")).hasSize(1);
        }
    }

    @Test
    void aWarmCellThatDiedOrWhoseImageWasRetaggedIsNotUsed() {
        String tag = "fixproof-test/moving:" + UUID.randomUUID();
        CellSpec spec = Cells.spec(tag, Limits.DEFAULT, CellSpec.KitPlace.NOWHERE);
        Docker.cli("tag", "fixproof/base", tag);
        try (DockerSandbox sandbox = DockerSandbox.connect(Settings.oneShot())) {
            sandbox.prepare(spec, 1);
            awaitWarm(sandbox);
            Docker.remove(Docker.containers(sandbox, "app"));
            try (Cell cell = sandbox.open(spec)) {
                assertThat(output(cell.app(), "command -v python3")).isEmpty();
            }

            sandbox.prepare(spec, 1);
            awaitWarm(sandbox);
            Docker.cli("tag", Cells.PYTHON, tag);
            try (Cell cell = sandbox.open(spec)) {
                assertThat(output(cell.app(), "command -v python3")).isNotEmpty();
            }
            assertThat(sandbox.poolHits()).isZero();
        } finally {
            Docker.cli("rmi", tag);
        }
    }

    @Test
    void idleCellsAndRelaysExpire() {
        try (DockerSandbox sandbox =
                DockerSandbox.connect(new Settings(1, true, Duration.ofMillis(400), System.getenv()))) {
            namespace(sandbox, "acme");

            await().atMost(AMPLE).until(() -> Docker.containers(Sweep.RUNNER + "=" + sandbox.runner())
                    .isEmpty());
        }
    }

    private static void awaitWarm(DockerSandbox sandbox) {
        await().atMost(AMPLE).until(() -> sandbox.warmCells() == 1);
    }

    private static String namespace(DockerSandbox sandbox, String tenant) {
        try (Cell cell = sandbox.open(plain(tenant))) {
            return namespace(cell);
        }
    }

    /** The kernel gives a namespace's number out again, but this file's source names the relay. */
    private static String namespace(Cell cell) {
        return output(cell.app(), "awk '$5 == \"/etc/hosts\" {print $4}' /proc/self/mountinfo");
    }
}
