package dev.fixproof.sandbox.kubernetes;

import static dev.fixproof.sandbox.Cells.AMPLE;
import static dev.fixproof.sandbox.Cells.PYTHON;
import static dev.fixproof.sandbox.Cells.assertFault;
import static dev.fixproof.sandbox.Cells.output;
import static dev.fixproof.sandbox.Cells.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.Cells;
import dev.fixproof.sandbox.SandboxContract;
import dev.fixproof.sandbox.ShellContract;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Needs the cluster of scripts/cluster-test, which runs it by name. */
class KubernetesSandboxOnCluster {
    private static final String NAMESPACE = "fixproof-sandbox";

    private static ServerSocket canary;
    private static KubernetesClient operator;
    private static KubernetesSandbox sandbox;

    @BeforeAll
    static void connect() throws IOException {
        String node = Objects.requireNonNull(System.getProperty("fixproof.node"), "Run scripts/cluster-test contract.");
        canary = new ServerSocket(0, 1000, InetAddress.getByName(node));
        operator = new KubernetesClientBuilder().build();
        sandbox = KubernetesSandbox.connect(settings(Map.of(), AMPLE));
    }

    @AfterAll
    static void closingLeavesNothing() throws IOException {
        sandbox.close();
        await().until(() -> pods().isEmpty());
        operator.close();
        canary.close();
    }

    @Test
    void aMissingImageIsAFault() {
        assertThat(assertFault(ErrorCode.IMAGE_UNAVAILABLE, () -> sandbox.imageId("fixproof/no-such-recipe")))
                .hasMessageContaining("fixproof/no-such-recipe");
    }

    @Test
    void aPodThatCannotBeScheduledIsAFault() {
        try (Sandbox picky = KubernetesSandbox.connect(settings(Map.of("no-such", "node"), Duration.ofSeconds(3)))) {
            assertThat(assertFault(ErrorCode.ENGINE_UNAVAILABLE, () -> picky.imageId(PYTHON)))
                    .hasMessageContainingAll("did not start in time", "selector");
        }
    }

    @Test
    void aKitThatAsksForMoreProcessesThanTheNodeGivesIsTold() {
        Limits many = new Limits(64L << 20, 2000, 1, 8L << 20);
        try (Cell cell = sandbox.open(Cells.spec(PYTHON, many, KitPlace.NOWHERE))) {
            assertThat(cell.isolation().parts())
                    .filteredOn(part -> !part.confirmed())
                    .singleElement()
                    .satisfies(part -> assertThat(part.detail()).contains("2000", "podPidsLimit"));
        }
    }

    @Test
    void nothingIsLoggedTheKitsLimitIsWatchedAndAnEvictionIsAFault() {
        try (Cell cell = sandbox.open(Cells.plain("acme"))) {
            assertThat(output(cell.app(), "echo secret; echo secret >&2; find /.fixproof -type p"))
                    .isEqualTo("secret");
            assertThat(newest().inContainer("app").getLog()).isEmpty();
            assertThat(newest().inContainer("relay").getLog()).isEmpty();
            assertThat(run(cell.app(), "for n in $(seq 70); do sleep 9 & done")
                            .exit()
                            .limitsHit())
                    .containsExactly(Limit.PROCESSES);
            CompletableFuture<?> command = CompletableFuture.supplyAsync(() -> run(cell.app(), "sleep 100"));

            newest().evict();

            assertFault(ErrorCode.CONTAINER_LOST, command::join);
        }
    }

    @Nested
    class Contract extends SandboxContract {
        @Override
        protected Sandbox sandbox() {
            return sandbox;
        }

        /** A Pod's containers go together. */
        @Override
        protected void removeBehindItsBack(String role) {
            newest().withGracePeriod(1).withTimeout(1, TimeUnit.MINUTES).delete();
        }

        @Override
        protected void assertNoRouteOut(Cell cell) {
            String connect = "import socket; socket.create_connection(('%s', %d), 1)"
                    .formatted(canary.getInetAddress().getHostAddress(), canary.getLocalPort());
            assertThat(run(cell.app(), Cells.python(connect)).exit().stderr()).contains("timed out");
        }
    }

    abstract static class Shell extends ShellContract {
        @Override
        protected Sandbox sandbox() {
            return sandbox;
        }
    }

    @Nested
    class Dash extends Shell {
        @Override
        protected String image() {
            return PYTHON;
        }
    }

    @Nested
    class BusyBox extends Shell {
        @Override
        protected String image() {
            return "fixproof-test/busybox";
        }

        @Test
        void anImagesVolumeIsCapped() {
            assertThat(output(app, "grep ' /data ' /proc/mounts")).contains("tmpfs", "size=8192k");
        }
    }

    private static KubernetesSandbox.Settings settings(Map<String, String> nodes, Duration startTimeout) {
        InetSocketAddress address = (InetSocketAddress) canary.getLocalSocketAddress();
        return new KubernetesSandbox.Settings(
                NAMESPACE, address, null, null, nodes, 0.02, startTimeout, Duration.ofMinutes(10), 0);
    }

    private static List<Pod> pods() {
        return operator.pods()
                .inNamespace(NAMESPACE)
                .withLabel(Cluster.RUNNER, sandbox.runner())
                .list()
                .getItems();
    }

    private static PodResource newest() {
        Pod pod = pods().stream()
                .max(Comparator.comparing(each -> each.getMetadata().getCreationTimestamp()))
                .orElseThrow();
        return operator.pods().inNamespace(NAMESPACE).withName(pod.getMetadata().getName());
    }
}
