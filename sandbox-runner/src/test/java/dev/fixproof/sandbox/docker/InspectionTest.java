package dev.fixproof.sandbox.docker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Isolation.Part;
import dev.fixproof.sandbox.Cells;
import dev.fixproof.sandbox.cell.Role;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class InspectionTest {
    private final Blueprint blueprint = Blueprint.of(
            Role.APP, Cells.plain("acme"), new Images.Image("image", "sha256:0", List.of(), List.of()), "relay");
    private final ObjectNode engine = (ObjectNode) Json.mapper().readTree("""
            {"MemoryLimit": true, "SwapLimit": true, "PidsLimit": true, "CpuCfsQuota": true, "NCPU": 2,
             "CgroupDriver": "systemd", "SecurityOptions": ["name=seccomp,profile=builtin"]}""");
    private final ObjectNode container = echo();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /HostConfig | NetworkMode    | "bridge"             | network
            /HostConfig | ReadonlyRootfs | false                | read-only-root
            /HostConfig | CapAdd         | ["NET_RAW"]          | capabilities
            /HostConfig | Privileged     | true                 | capabilities
            /HostConfig | SecurityOpt    | null                 | no-new-privileges
            /HostConfig | MemorySwap     | -1                   | swap
            /HostConfig | PidsLimit      | null                 | processes
            /HostConfig | NanoCpus       | 0                    | cpu
            /HostConfig | PidMode        | "host"               | namespaces
            /HostConfig | LogConfig      | {"Type": "journald"} | logs
            /Config     | User           | ""                   | user
            /Config     | Env            | ["https_proxy=x"]    | environment
            ''          | Mounts         | [{"Type": "volume"}] | mounts
            """)
    void aSettingThatWasNotKeptIsNotConfirmed(String parent, String field, String value, String part) {
        ((ObjectNode) container.at(parent)).set(field, Json.mapper().readTree(value));

        assertThat(unconfirmed()).extracting(Part::name).containsExactly(part);
    }

    @Test
    void aRootlessEngineWithoutCgroupsIsToldTheMend() {
        engine.put("CgroupDriver", "none");

        assertThat(unconfirmed()).extracting(Part::name).containsExactly("memory", "swap", "processes", "cpu");
        assertThat(unconfirmed().get(0).detail()).contains("cgroup v2");
    }

    @Test
    void anEngineWithoutSeccompIsNotConfirmed() {
        engine.putArray("SecurityOptions").add("name=seccomp,profile=unconfined");

        assertThat(unconfirmed()).extracting(Part::name).containsExactly("seccomp");
    }

    @Test
    void oneWeakContainerUnconfirmsTheCell() {
        Part weak = new Part("network", false, "mend");

        assertThat(Isolation.weakest(List.of(new Part("network", true, ""), weak, new Part("network", true, ""))))
                .containsExactly(weak);
    }

    private List<Part> unconfirmed() {
        return new Inspection(blueprint, container, engine)
                .parts().stream().filter(part -> !part.confirmed()).toList();
    }

    /** What an engine that kept every setting would answer. */
    private ObjectNode echo() {
        ObjectNode request = Json.mapper().valueToTree(blueprint.request(engine, Map.of()));
        ObjectNode answer = Json.mapper().createObjectNode();
        answer.set("HostConfig", ((ObjectNode) request.remove("HostConfig")).put("Privileged", false));
        return answer.set("Config", request);
    }
}
