package dev.fixproof.sandbox.docker;

import dev.fixproof.core.sandbox.Isolation.Part;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads a container's isolation back from what the engine says of it and of itself. A missing field confirms nothing. */
record Inspection(Blueprint asked, JsonNode container, JsonNode engine) {
    private static final Set<String> STANDARD_VARIABLES =
            Set.of("HOME", "TMPDIR", "LANG", "PATH", "HOSTNAME", "TERM", "container");
    private static final Set<String> PRIVATE = Set.of("", "private");

    /** Podman answers a request to drop all with the list of its eleven default capabilities. */
    private static final int DEFAULT_CAPABILITIES = 11;

    private static final String DROPPED = "The engine did not keep this setting. Use Docker 20.10 or later.";
    private static final String NO_CGROUP = "The engine can't enforce this limit. A rootless engine needs cgroup v2"
            + " and systemd, with Delegate=cpu memory pids for your user.";

    List<Part> parts() {
        JsonNode host = container.path("HostConfig");
        List<String> options = strings(host.path("SecurityOpt"));
        List<String> dropped = strings(host.path("CapDrop"));
        long memory = host.path("Memory").asLong(0);
        long pids = host.path("PidsLimit").asLong(0);
        double cpus = host.path("NanoCpus").asLong(0) / 1e9;
        return List.of(
                kept("network", text(host, "NetworkMode").equals(asked.network()), "loopback only"),
                kept("read-only-root", host.path("ReadonlyRootfs").asBoolean(false), "read-only"),
                kept(
                        "capabilities",
                        (dropped.contains("ALL") || dropped.size() >= DEFAULT_CAPABILITIES)
                                && host.path("CapAdd").isEmpty()
                                && !host.path("Privileged").asBoolean(true),
                        "all dropped"),
                kept(
                        "no-new-privileges",
                        options.stream().anyMatch(option -> option.matches("no-new-privileges([:=]true)?")),
                        "set"),
                kept("user", text(container.path("Config"), "User").equals(Blueprint.USER), Blueprint.USER),
                part(
                        "seccomp",
                        strings(engine.path("SecurityOptions")).stream()
                                        .anyMatch(option ->
                                                option.startsWith("name=seccomp") && !option.contains("unconfined"))
                                && options.stream().noneMatch(option -> option.startsWith("seccomp")),
                        "the engine's default profile",
                        "The engine applies no seccomp profile. Start it with its default one."),
                limit(
                        "memory",
                        supports("MemoryLimit") && memory == asked.limits().memoryBytes(),
                        (memory >> 20) + " MiB"),
                part(
                        "swap",
                        (supports("SwapLimit") && host.path("MemorySwap").asLong(-1) == memory)
                                || host.path("MemorySwappiness").asLong(-1) == 0,
                        "none",
                        "The engine can't keep a container from swapping. Boot its host with swapaccount=1."),
                limit(
                        "processes",
                        supports("PidsLimit") && pids == asked.limits().pids(),
                        Long.toString(pids)),
                limit(
                        "cpu",
                        supports("CpuCfsQuota")
                                && cpus > 0
                                && cpus <= asked.limits().cpus(),
                        Double.toString(cpus)),
                kept("mounts", hasOnlyCappedTmpfs(host), "size-capped tmpfs only"),
                kept(
                        "namespaces",
                        PRIVATE.contains(text(host, "PidMode"))
                                && PRIVATE.contains(text(host, "UTSMode"))
                                && text(host, "IpcMode").equals("private"),
                        "its own processes and IPC"),
                part(
                        "environment",
                        variableNames(container).stream()
                                .allMatch(name -> STANDARD_VARIABLES.contains(name)
                                        || asked.image().variables().contains(name)),
                        "nothing inherited",
                        "The engine adds variables of its host. With Podman, set http_proxy and env_host to false."),
                kept("logs", text(host.path("LogConfig"), "Type").equals("none"), "none kept by the engine"));
    }

    static List<String> variableNames(JsonNode imageOrContainer) {
        return strings(imageOrContainer.at("/Config/Env")).stream()
                .map(variable -> variable.split("=", 2)[0])
                .toList();
    }

    private boolean hasOnlyCappedTmpfs(JsonNode host) {
        return host.path("Binds").isEmpty()
                && host.path("Devices").isEmpty()
                && container.path("Mounts").valueStream().allMatch(mount -> text(mount, "Type")
                        .equals("tmpfs"))
                && asked.tmpfs().keySet().stream()
                        .allMatch(path -> text(host.path("Tmpfs"), path).contains("size="));
    }

    private boolean supports(String feature) {
        return engine.path(feature).asBoolean(false)
                && !text(engine, "CgroupDriver").equals("none");
    }

    private static Part kept(String name, boolean holds, String detail) {
        return part(name, holds, detail, DROPPED);
    }

    private static Part limit(String name, boolean holds, String detail) {
        return part(name, holds, detail, NO_CGROUP);
    }

    private static Part part(String name, boolean holds, String detail, String mend) {
        return new Part(name, holds, holds ? detail : mend);
    }

    private static String text(JsonNode node, String field) {
        return node.path(field).stringValue("");
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(value -> value.asString("")).toList();
    }
}
