package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The engine as an operator sees it, from outside any sandbox. */
final class Docker {
    static final DockerEngine ENGINE = DockerEngine.locate(System.getenv());

    private Docker() {}

    /** The ids of the containers that have all of these labels. */
    static List<String> containers(String... labels) {
        return ENGINE.get("/containers/json?all=1&" + DockerEngine.filters(Map.of("label", List.of(labels))))
                .orThrow("list")
                .valueStream()
                .map(container -> container.path("Id").asString())
                .toList();
    }

    static List<String> containers(DockerSandbox sandbox, String role) {
        return containers(Sweep.RUNNER + "=" + sandbox.runner(), Sweep.ROLE + "=" + role);
    }

    static void remove(List<String> ids) {
        ids.forEach(id -> ENGINE.delete("/containers/" + id + "?force=1"));
    }

    /** Builds one of the images in the tests' resources. */
    static String image(String name) {
        String folder = "src/test/resources/images";
        String tag = "fixproof-test/" + name;
        cli("build", "--quiet", "--network=host", "--tag", tag, "--file", folder + "/" + name + ".Dockerfile", folder);
        return tag;
    }

    static void cli(String... arguments) {
        List<String> command = new ArrayList<>(List.of("docker"));
        command.addAll(Arrays.asList(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putIfAbsent("DOCKER_BUILDKIT", "0");
        builder.environment().put("DOCKER_HOST", ENGINE.endpoint().host().toString());
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
