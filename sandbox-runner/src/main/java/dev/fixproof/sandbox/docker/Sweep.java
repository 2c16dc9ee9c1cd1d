package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import tools.jackson.databind.JsonNode;

/** Labels containers, and removes those that a dead runner left: most end by themselves, but one never started can't. */
final class Sweep {
    static final String RUNNER = "dev.fixproof.runner";
    static final String ROLE = "dev.fixproof.role";
    static final String MACHINE = "dev.fixproof.machine";
    static final String PID = "dev.fixproof.pid";
    static final String DEADLINE = "dev.fixproof.deadline";

    /** Far beyond any proof, and beyond the age at which a relay is retired. */
    private static final Duration LONGEST_LIFE = Duration.ofHours(24);

    private static final Duration LONGEST_START = Duration.ofMinutes(10);

    private final String runner = UUID.randomUUID().toString();
    private final String machine = machine();

    String runner() {
        return runner;
    }

    Map<String, String> labels(String role) {
        return Map.of(
                RUNNER, runner,
                ROLE, role,
                MACHINE, machine,
                PID, Long.toString(ProcessHandle.current().pid()),
                DEADLINE, Long.toString(Instant.now().plus(LONGEST_LIFE).getEpochSecond()));
    }

    void run(DockerEngine engine) {
        String query = "/containers/json?all=1&" + DockerEngine.filters(Map.of("label", List.of(RUNNER)));
        for (JsonNode container : engine.get(query).orThrow("list containers")) {
            if (isAbandoned(container)) {
                engine.delete("/containers/" + container.path("Id").asString() + "?force=1&v=1");
            }
        }
    }

    private boolean isAbandoned(JsonNode container) {
        JsonNode labels = container.path("Labels");
        long pid = NumberUtils.toLong(labels.path(PID).asString(""));
        // Asked of /proc itself, where a hidden process of another user would also look dead.
        if (labels.path(MACHINE).asString("").equals(machine) && !Files.exists(Path.of("/proc/" + pid))) {
            return true;
        }
        long now = Instant.now().getEpochSecond();
        boolean stalled = !container.path("State").asString("").equals("running")
                && now - container.path("Created").asLong(now) > LONGEST_START.toSeconds();
        return stalled || now > NumberUtils.toLong(labels.path(DEADLINE).asString(""), now);
    }

    /** Names the runners whose process ids mean to us what they mean to them: same boot, namespace and user. */
    private String machine() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/random/boot_id"), US_ASCII)
                            .strip()
                    + " " + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    + " " + System.getProperty("user.name");
        } catch (IOException e) {
            return runner;
        }
    }
}
