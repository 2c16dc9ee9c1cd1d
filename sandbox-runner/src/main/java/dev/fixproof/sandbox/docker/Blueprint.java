package dev.fixproof.sandbox.docker;

import static java.util.Map.entry;

import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.relay.Relay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * All that one container is given.
 *
 * @param network {@code none}, or the relay's namespace
 * @param tmpfs mount options by path
 */
record Blueprint(
        String role,
        Images.Image image,
        List<String> command,
        String network,
        Limits limits,
        Map<String, String> tmpfs) {
    static final String USER = "65534:65534";
    static final String KIT_OWNER = "65533:65533";
    static final String NO_NETWORK = "none";
    static final List<String> VARIABLES = List.of("HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8");

    private static final Limits RELAY_LIMITS = new Limits(256L << 20, 512, 1, 4L << 20);
    private static final long KIT_BYTES = 512L << 20;
    private static final long SHM_BYTES = 16L << 20;
    private static final int OPEN_FILES = 4096;

    static Blueprint ofRelay(Images.Image image) {
        Map<String, String> tmpfs = Map.of("/tmp", tmpfs(RELAY_LIMITS.diskBytes(), 65534));
        return new Blueprint("relay", image, Relay.COMMAND, NO_NETWORK, RELAY_LIMITS, tmpfs);
    }

    static Blueprint of(Role role, CellSpec spec, Images.Image image, String relayId) {
        Limits asked = spec.limits();
        long room = role.sourceRoom(spec);
        Map<String, String> tmpfs = new TreeMap<>();
        // An image's volume would otherwise be a folder on the host, with no limit.
        image.volumes().forEach(path -> tmpfs.put(path.replaceFirst("(?<=.)/+$", ""), tmpfs(asked.diskBytes(), 65534)));
        tmpfs.put("/tmp", tmpfs(asked.diskBytes(), 65534));
        tmpfs.put("/app", tmpfs(asked.diskBytes() + room, 65534));
        if (role.holdsKit(spec)) {
            tmpfs.keySet().removeIf(path -> path.startsWith("/kit/"));
            tmpfs.put("/kit", tmpfs(KIT_BYTES, 65533));
        }
        Limits limits = new Limits(asked.memoryBytes() + room, asked.pids(), asked.cpus(), asked.diskBytes());
        return new Blueprint(role.name(), image, Agent.COMMAND, "container:" + relayId, limits, tmpfs);
    }

    private static String tmpfs(long bytes, int owner) {
        return "rw,exec,nosuid,nodev,mode=755,size=" + bytes + ",uid=" + owner + ",gid=" + owner;
    }

    boolean ownsNetwork() {
        return network.equals(NO_NETWORK);
    }

    /** The body of the call that creates it. What the engine can't enforce is left out, and so is not confirmed. */
    Map<String, Object> request(JsonNode engineInfo, Map<String, String> labels) {
        Map<String, Object> host = new HashMap<>(Map.ofEntries(
                entry("NetworkMode", network),
                entry("ReadonlyRootfs", true),
                entry("CapDrop", List.of("ALL")),
                entry("SecurityOpt", List.of("no-new-privileges")),
                entry("IpcMode", "private"),
                entry("Init", false),
                entry("Memory", limits.memoryBytes()),
                entry("MemorySwap", limits.memoryBytes()),
                entry("PidsLimit", limits.pids()),
                entry("ShmSize", SHM_BYTES),
                entry("Tmpfs", tmpfs),
                entry("Ulimits", List.of(ulimit("nofile", OPEN_FILES), ulimit("core", 0))),
                entry("LogConfig", Map.of("Type", "none")),
                entry("Sysctls", ownsNetwork() ? Relay.SYSCTLS : Map.of()),
                entry("AutoRemove", true)));
        if (engineInfo.path("CpuCfsQuota").asBoolean(false)) {
            // The engine refuses a limit above the processors that it has.
            host.put("NanoCpus", (long)
                    (Math.min(limits.cpus(), engineInfo.path("NCPU").asInt(1)) * 1e9));
        }
        if (!engineInfo.path("SwapLimit").asBoolean(false)) {
            host.put("MemorySwappiness", 0);
        }
        return Map.ofEntries(
                entry("Image", image.id()),
                entry("Entrypoint", command),
                entry("Cmd", List.of()),
                entry("Healthcheck", Map.of("Test", List.of("NONE"))),
                entry("User", USER),
                entry("Env", VARIABLES),
                entry("WorkingDir", ownsNetwork() ? "/" : "/app"),
                // The others take the relay's name, and this one resolves with no network.
                entry("Hostname", ownsNetwork() ? "localhost" : ""),
                // Together with AutoRemove, these end the container when the runner's connection does.
                entry("OpenStdin", true),
                entry("StdinOnce", true),
                entry("AttachStdin", true),
                entry("AttachStdout", true),
                entry("AttachStderr", true),
                entry("StopSignal", "SIGKILL"),
                entry("Labels", labels),
                entry("HostConfig", host));
    }

    private static Map<String, Object> ulimit(String name, int value) {
        return Map.of("Name", name, "Soft", value, "Hard", value);
    }
}
