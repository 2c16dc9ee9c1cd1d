package dev.fixproof.sandbox.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.sandbox.Isolation.Part;
import dev.fixproof.sandbox.Cells;
import dev.fixproof.sandbox.cell.Role;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What is concluded from a Pod that the test cluster would never give back. */
class PodReadingTest {

    @Test
    void whatAWebhookWeakensIsNotConfirmed() {
        assertThat(unconfirmed(spec -> {}, "restricted")).isEmpty();
        assertThat(unconfirmed(spec -> {}, "baseline")).containsExactly("pod-security");
        assertThat(unconfirmed(spec -> spec.setHostNetwork(true), "restricted")).containsExactly("namespaces");
        assertThat(unconfirmed(
                        spec -> spec.setInitContainers(
                                List.of(new ContainerBuilder().withName("mesh").build())),
                        "restricted"))
                .containsExactly("containers");
        assertThat(unconfirmed(
                        spec -> spec.getContainers().get(1).getSecurityContext().setReadOnlyRootFilesystem(false),
                        "restricted"))
                .containsExactly("privileges");
        assertThat(unconfirmed(spec -> spec.getVolumes().get(0).getEmptyDir().setMedium(null), "restricted"))
                .containsExactly("volumes");
    }

    @Test
    void aLimitIsComparedByValue() {
        assertThat(unconfirmed(spec -> limitMemory(spec, "512Mi"), "restricted"))
                .isEmpty();
        assertThat(unconfirmed(spec -> limitMemory(spec, "1Gi"), "restricted")).containsExactly("memory");
    }

    @Test
    void aKillForMemoryIsTheTenantsDoingOnlyInAPodThatNobodyIsEnding() {
        Pod pod = plan();
        pod.setStatus(new PodStatusBuilder()
                .withPhase("Running")
                .withContainerStatuses(new ContainerStatusBuilder()
                        .withName("app")
                        .withNewState()
                        .withNewTerminated()
                        .withReason("OOMKilled")
                        .withExitCode(137)
                        .endTerminated()
                        .endState()
                        .build())
                .build());
        assertThat(new PodState(pod).diedOfMemory("app")).isTrue();

        pod.getMetadata().setDeletionTimestamp("2027-01-01T00:00:00Z");

        assertThat(new PodState(pod).diedOfMemory("app")).isFalse();
    }

    @Test
    void ourImagesAreNeverPulledFromAPublicRegistry() {
        assertThat(PodImages.Image.named("docker.io/fixproof/python", null).mayBePulled())
                .isFalse();
        assertThat(PodImages.Image.named("fixproof/python:1", "registry.example.com:5000")
                        .seenAs("registry.example.com:5000/fixproof/python@sha256:ab", List.of())
                        .reference())
                .isEqualTo("registry.example.com:5000/fixproof/python@sha256:ab");
    }

    private static void limitMemory(PodSpec spec, String amount) {
        spec.getContainers().get(1).getResources().getLimits().put("memory", new Quantity(amount));
    }

    private static List<String> unconfirmed(Consumer<PodSpec> webhook, String level) {
        PodSpec admitted = plan().getSpec();
        webhook.accept(admitted);
        return new Admission(plan().getSpec(), admitted, level)
                .parts().stream()
                        .filter(part -> !part.confirmed())
                        .map(Part::name)
                        .toList();
    }

    private static Pod plan() {
        Duration minute = Duration.ofMinutes(1);
        KubernetesSandbox.Settings settings = new KubernetesSandbox.Settings(
                "cells", InetSocketAddress.createUnresolved("worker", 1), null, null, Map.of(), 1, minute, minute, 0);
        PodPlan.Member app = new PodPlan.Member(Role.APP, "app", PodImages.Image.named(Cells.PYTHON, null));
        return PodPlan.of(settings, "runner", Cells.plain("acme"), List.of(app));
    }
}
