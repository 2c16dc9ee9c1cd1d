package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.relay.Relay;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** All that one cell's Pod is given. */
final class PodPlan {
    static final String RELAY = "relay";

    /** Nodes that are kept for cells may carry a taint with this key. */
    private static final String TAINT = "dev.fixproof.sandbox";

    private static final long TENANT = 65534;
    private static final long KIT_OWNER = 65533;
    private static final long KIT_BYTES = 512L << 20;
    private static final long SHM_BYTES = 16L << 20;
    private static final long SMALL_BYTES = 4L << 20;

    /** The kit's files count as the relay's memory, and so do the threads that find the process limit. */
    private static final long RELAY_MEMORY = 768L << 20;

    private static final long RELAY_USUAL_MEMORY = 96L << 20;

    private final KubernetesSandbox.Settings settings;
    private final List<Volume> volumes = new ArrayList<>();
    private final List<VolumeMount> relayMounts = new ArrayList<>();

    /** One container besides the relay. */
    record Member(Role role, String container, PodImages.Image image) {}

    private PodPlan(KubernetesSandbox.Settings settings) {
        this.settings = settings;
    }

    static Pod of(KubernetesSandbox.Settings settings, String runner, CellSpec spec, List<Member> members) {
        return new PodBuilder()
                .withNewMetadata()
                .withName("cell-" + UUID.randomUUID())
                .addToLabels(Cluster.RUNNER, runner)
                .endMetadata()
                .withSpec(new PodPlan(settings).spec(spec, members))
                .build();
    }

    private PodSpec spec(CellSpec spec, List<Member> members) {
        List<Container> tenants =
                members.stream().map(member -> tenant(spec, member)).toList();
        return new PodSpecBuilder()
                .addToContainers(relay(members))
                .addAllToContainers(tenants)
                .withVolumes(volumes)
                .withRestartPolicy("Never")
                .withActiveDeadlineSeconds(settings.deadline().toSeconds())
                .withTerminationGracePeriodSeconds(0L)
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withHostname("localhost")
                // A look-up fails at once, and the cell learns no name of the cluster's.
                .withDnsPolicy("None")
                .withNewDnsConfig()
                .withNameservers("127.0.0.1")
                .endDnsConfig()
                .withRuntimeClassName(settings.runtimeClass())
                .withNodeSelector(settings.nodeSelector())
                .withTolerations(new TolerationBuilder()
                        .withKey(TAINT)
                        .withOperator("Exists")
                        .build())
                .build();
    }

    private Container relay(List<Member> members) {
        relayMounts.add(mount(volume(SMALL_BYTES), "/tmp", false));
        List<String> command = Plumbing.keeper(
                settings.startTimeout(), members.stream().map(Member::container).toList());
        return container(RELAY, PodImages.Image.named(Relay.IMAGE, settings.registry()), command, KIT_OWNER)
                .withVolumeMounts(relayMounts)
                .withNewResources()
                .withLimits(resources(RELAY_MEMORY, 1))
                .withRequests(resources(RELAY_USUAL_MEMORY, settings.cpuShare()))
                .endResources()
                .build();
    }

    private Container tenant(CellSpec spec, Member member) {
        Limits limits = spec.limits();
        long room = member.role().sourceRoom(spec);
        Map<String, Long> sizes = new TreeMap<>();
        // An image's volume would otherwise be a folder on the node, with no limit.
        member.image().volumes().forEach(path -> sizes.put(path, limits.diskBytes()));
        sizes.put("/tmp", limits.diskBytes());
        sizes.put("/app", limits.diskBytes() + room);
        // The Pod's own is shared by its containers.
        sizes.put("/dev/shm", SHM_BYTES);
        List<VolumeMount> mounts = new ArrayList<>();
        if (member.role().holdsKit(spec)) {
            sizes.keySet().removeIf(path -> (path + "/").startsWith("/kit/"));
            mounts.add(filledByRelay(KIT_BYTES, "/kit", "/kit"));
        }
        mounts.add(filledByRelay(SMALL_BYTES, Plumbing.relaySide(member.container()), Plumbing.TENANT_SIDE));
        sizes.forEach((path, bytes) -> mounts.add(mount(volume(bytes), path, false)));
        long memory = limits.memoryBytes() + room;
        return container(member.container(), member.image(), Plumbing.agent(limits.diskBytes() + room), TENANT)
                .withWorkingDir("/app")
                .withVolumeMounts(mounts)
                .withNewResources()
                .withLimits(resources(memory, limits.cpus()))
                // With all its memory requested, it gets no swap, and a crowded node does not kill it for another's.
                .withRequests(resources(memory, limits.cpus() * settings.cpuShare()))
                .endResources()
                .build();
    }

    private static ContainerBuilder container(String name, PodImages.Image image, List<String> command, long user) {
        return new ContainerBuilder()
                .withName(name)
                .withImage(image.reference())
                .withImagePullPolicy(image.mayBePulled() ? "IfNotPresent" : "Never")
                // The kubelet expands $(NAME) in a command, and reads $$ as $.
                .withCommand(
                        command.stream().map(word -> word.replace("$", "$$")).toList())
                .withEnv(
                        new EnvVar("HOME", "/tmp", null),
                        new EnvVar("TMPDIR", "/tmp", null),
                        new EnvVar("LANG", "C.UTF-8", null))
                .withSecurityContext(confined(user));
    }

    private static SecurityContext confined(long user) {
        return new SecurityContextBuilder()
                .withRunAsNonRoot(true)
                .withRunAsUser(user)
                .withRunAsGroup(user)
                .withPrivileged(false)
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .build();
    }

    private static Map<String, Quantity> resources(long memoryBytes, double cpus) {
        return Map.of(
                "memory",
                new Quantity(Long.toString(memoryBytes)),
                "cpu",
                new Quantity(Math.max(1, Math.round(cpus * 1000)) + "m"));
    }

    private VolumeMount filledByRelay(long bytes, String relayPath, String tenantPath) {
        String volume = volume(bytes);
        relayMounts.add(mount(volume, relayPath, false));
        return mount(volume, tenantPath, true);
    }

    private String volume(long bytes) {
        String name = "memory-" + volumes.size();
        volumes.add(new VolumeBuilder()
                .withName(name)
                .withNewEmptyDir()
                .withMedium("Memory")
                .withSizeLimit(new Quantity(Long.toString(bytes)))
                .endEmptyDir()
                .build());
        return name;
    }

    private static VolumeMount mount(String volume, String path, boolean readOnly) {
        return new VolumeMountBuilder()
                .withName(volume)
                .withMountPath(path)
                .withReadOnly(readOnly ? Boolean.TRUE : null)
                .build();
    }
}
