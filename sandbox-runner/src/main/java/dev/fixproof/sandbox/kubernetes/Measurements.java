package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Isolation.Part;
import dev.fixproof.sandbox.relay.Relay;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The parts of the isolation that the API can't vouch for, as found from inside the Pod. */
final class Measurements {
    /** A Pod that can start this many has no limit worth the name. */
    static final int MOST_PROCESSES = 4096;

    /** Long enough for a first packet that was merely lost to be sent again. */
    private static final Duration SILENCE = Duration.ofMillis(1200);

    /** A network plug-in may enforce a policy only a moment after the Pod starts. */
    private static final Duration POLICY_LAG = Duration.ofSeconds(5);

    private static final Duration PAUSE = Duration.ofMillis(200);

    private Measurements() {}

    /** Silence is evidence only of an address that answers the runner just before and just after. */
    static Part network(Relay relay, InetSocketAddress canary) {
        requireAnswer(canary);
        long deadline = System.nanoTime() + POLICY_LAG.toNanos();
        while (relay.reachesCanary(SILENCE)) {
            if (System.nanoTime() - deadline > 0) {
                return new Part(
                        "network",
                        false,
                        "The Pod reached the worker, so the cluster does not enforce the sandbox's NetworkPolicy. Use a"
                                + " network plug-in that does, such as Calico or Cilium.");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        requireAnswer(canary);
        return new Part("network", true, "the Pod could not reach an address that answered the worker");
    }

    /** A node limits a Pod's processes as a whole, whatever the kit asks for each container. */
    static Part processes(int room, int asked, int containers) {
        if (room >= MOST_PROCESSES) {
            return new Part(
                    "processes",
                    false,
                    "The Pod started %d processes, and none was refused. Set the kubelet's podPidsLimit to %d or less."
                            .formatted(room, MOST_PROCESSES));
        }
        if (room < asked * containers) {
            return new Part(
                    "processes",
                    false,
                    "The node leaves the Pod %d processes, and the kit asks for %d. Raise the kubelet's podPidsLimit, or lower the kit's pids."
                            .formatted(room, asked * containers));
        }
        return new Part(
                "processes",
                true,
                "%d for the whole Pod, set by the node; the kit's %d for each container is watched, not enforced"
                        .formatted(room, asked));
    }

    static Part mounts(List<String> nodeFolders) {
        return nodeFolders.isEmpty()
                ? new Part("mounts", true, "every writable folder is in memory")
                : new Part(
                        "mounts",
                        false,
                        "The runtime mounts %s from the node, with no limit. Have it ignore images' volumes."
                                .formatted(String.join(", ", nodeFolders)));
    }

    private static void requireAnswer(InetSocketAddress canary) {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(canary, (int) POLICY_LAG.toMillis());
        } catch (IOException e) {
            throw new FixproofException(
                    ErrorCode.ENGINE_UNAVAILABLE,
                    "The canary does not answer the worker, so no cell's isolation can be measured. Check"
                            + " FIXPROOF_KUBERNETES_CANARY.",
                    e);
        }
    }
}
