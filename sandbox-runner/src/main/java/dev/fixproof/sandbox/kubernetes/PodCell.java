package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.sandbox.cell.AgentCell;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.pool.Started;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A Pod that is started and measured, and waits for a proof. */
final class PodCell implements Started {
    private final RunningPod pod;
    private final Relay relay;
    private final Isolation isolation;

    private PodCell(RunningPod pod, Relay relay, Isolation isolation) {
        this.pod = pod;
        this.relay = relay;
        this.isolation = isolation;
    }

    static PodCell start(Cluster cluster, PodImages images, CellSpec spec) {
        List<PodPlan.Member> members = new ArrayList<>();
        Role.imagesOf(spec).forEach((role, image) -> {
            boolean isService = !role.equals(Role.APP) && !role.equals(Role.SCRIPTS);
            members.add(new PodPlan.Member(
                    role, isService ? "service-" + members.size() : role.name(), images.find(image)));
        });
        RunningPod pod = RunningPod.start(cluster, spec, members);
        try {
            Relay relay = pod.startRelay();
            List<String> nodeFolders = new ArrayList<>();
            for (PodPlan.Member member : members) {
                images.confirm(member.image(), pod.state().imageId(member.container()));
                nodeFolders.addAll(pod.foldersOfTheNode(member.role()));
            }
            List<Isolation.Part> parts = new ArrayList<>();
            parts.add(Measurements.network(relay, cluster.settings().canary()));
            parts.add(Measurements.processes(
                    relay.roomForProcesses(Measurements.MOST_PROCESSES),
                    spec.limits().pids(),
                    members.size()));
            parts.addAll(
                    new Admission(pod.asked().getSpec(), pod.state().pod().getSpec(), cluster.securityLevel()).parts());
            parts.add(Measurements.mounts(nodeFolders));
            pod.agents().values().forEach(agent -> {
                parts.add(agent.seal());
                agent.reportProcessesAbove(spec.limits().pids());
            });
            return new PodCell(pod, relay, new Isolation(cluster.name(), Isolation.weakest(parts)));
        } catch (RuntimeException e) {
            pod.remove();
            throw e;
        }
    }

    /** Nobody's code has run in it. */
    @Override
    public boolean mayServe(String tenant) {
        return true;
    }

    /** One that was not isolated is not, since the cluster may have been mended while it waited. */
    @Override
    public boolean isFit() {
        try {
            pod.agents().values().forEach(agent -> agent.confirm(agent.ping()));
            return isolation.holds() && !relay.isLost();
        } catch (FixproofException e) {
            return false;
        }
    }

    @Override
    public Cell handTo(String tenant, Runnable afterClose) {
        return new AgentCell(pod.agents(), relay, isolation, new AgentCell.Host() {
            @Override
            public void installKit(Role role, List<String> installer, SizedTar kit) {
                Background.await(CompletableFuture.runAsync(() -> pod.installKit(kit), Background.THREADS));
            }

            @Override
            public void release() {
                pod.remove();
                afterClose.run();
            }
        });
    }

    @Override
    public void discard() {
        pod.remove();
    }
}
