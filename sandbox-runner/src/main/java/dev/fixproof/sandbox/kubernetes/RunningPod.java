package dev.fixproof.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import dev.fixproof.sandbox.stream.Tail;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** One Pod and the streams to it, from its creation to its deletion. */
final class RunningPod {
    /** How long a kubelet may take to report that a container has ended. */
    private static final Duration STATUS_LAG = Duration.ofSeconds(15);

    private static final Command LIST_NODE_FOLDERS = Command.shell("""
            while read -r source path type rest; do
              case $type in tmpfs | proc | sysfs | devpts | mqueue | cgroup*) continue ;; esac
              case $rest in rw*) [ -f "$path" ] || echo "$path" ;; esac
            done </proc/mounts""", Map.of(), Background.PATIENCE);

    private final Cluster cluster;
    private final Pod asked;
    private final PodState state;
    private final Queue<ExecStream> streams = new ConcurrentLinkedQueue<>();
    private final Map<Role, Agent> agents = new ConcurrentHashMap<>();
    private volatile boolean removed;

    private RunningPod(Cluster cluster, Pod asked, PodState state) {
        this.cluster = cluster;
        this.asked = asked;
        this.state = state;
    }

    /** Returns once every agent has answered. */
    static RunningPod start(Cluster cluster, CellSpec spec, List<PodPlan.Member> members) {
        Pod asked = PodPlan.of(cluster.settings(), cluster.runner(), spec, members);
        RunningPod pod = new RunningPod(cluster, asked, schedule(cluster, asked));
        try {
            Background.await(CompletableFuture.allOf(members.stream()
                    .map(member -> CompletableFuture.runAsync(() -> pod.attach(spec, member), Background.THREADS))
                    .toArray(CompletableFuture[]::new)));
            return pod;
        } catch (RuntimeException e) {
            pod.remove();
            throw e;
        }
    }

    private static PodState schedule(Cluster cluster, Pod asked) {
        String name = asked.getMetadata().getName();
        try {
            cluster.create(asked);
            PodState state = cluster.await(
                            name,
                            now -> now.isRunning() || now.failure().isPresent(),
                            cluster.settings().startTimeout())
                    .orElseThrow(() ->
                            new FixproofException(ErrorCode.CONTAINER_LOST, "A cell's Pod was deleted as it started."));
            if (!state.isRunning()) {
                throw state.failure().orElseGet(state::lateness);
            }
            return state;
        } catch (RuntimeException e) {
            cluster.delete(name);
            throw e;
        }
    }

    private void attach(CellSpec spec, PodPlan.Member member) {
        Role role = member.role();
        ExecStream stream = open(Plumbing.bridge(member.container()), () -> diedOfMemory(member.container()));
        agents.put(role, Agent.attach(role.name(), member.image().name(), role.holdsKit(spec), stream));
    }

    Relay startRelay() {
        return Relay.attach(open(Plumbing.relay(cluster.settings().canary()), () -> false));
    }

    Pod asked() {
        return asked;
    }

    /** The Pod as it was admitted and started. */
    PodState state() {
        return state;
    }

    Map<Role, Agent> agents() {
        return agents;
    }

    /** The folders of a container that are mounted writable and are not in memory, as its own kernel lists them. */
    List<String> foldersOfTheNode(Role role) {
        ByteArrayOutputStream listing = new ByteArrayOutputStream();
        Exit exit = Objects.requireNonNull(agents.get(role)).run(LIST_NODE_FOLDERS, listing, 64 << 10);
        if (!exit.succeeded()) {
            throw new FixproofException(
                    ErrorCode.CONTAINER_LOST, "A container could not list its mounts. " + exit.stderr());
        }
        return listing.toString(UTF_8).lines().distinct().toList();
    }

    void installKit(SizedTar kit) {
        Tail stdout = new Tail();
        Tail stderr = new Tail();
        try (ExecStream stream = open(Plumbing.kitInstaller(kit), () -> false)) {
            var unused = Background.supply(() -> feed(stream, kit));
            stream.pump(stdout, stderr);
        } catch (IOException e) {
            throw new FixproofException(ErrorCode.CONTAINER_LOST, "The kit could not be installed: " + e, e);
        }
        if (!stdout.text().equals("ok\n")) {
            throw new FixproofException(ErrorCode.CONTAINER_LOST, "The kit could not be installed: " + stderr.text());
        }
    }

    /** Does not wait. Closing the streams ends the containers, even if the Pod can't be deleted. */
    void remove() {
        removed = true;
        agents.values().forEach(Agent::close);
        Background.THREADS.execute(() -> streams.forEach(ExecStream::close));
        cluster.delete(name());
    }

    /** The last write may fail because the installer is done; only its answer tells. */
    private static boolean feed(ExecStream stream, SizedTar kit) {
        try {
            kit.writeTo(stream.stdin());
            return true;
        } catch (IOException e) {
            stream.close();
            return false;
        }
    }

    private ExecStream open(List<String> command, BooleanSupplier diedOfMemory) {
        ExecStream stream = cluster.exec(name(), command, diedOfMemory);
        streams.add(stream);
        if (removed) {
            stream.close();
        }
        return stream;
    }

    private boolean diedOfMemory(String container) {
        try {
            return cluster.await(name(), now -> now.hasEnded(container), STATUS_LAG)
                    .filter(now -> now.diedOfMemory(container))
                    .isPresent();
        } catch (RuntimeException e) {
            return false;
        }
    }

    private String name() {
        return asked.getMetadata().getName();
    }
}
