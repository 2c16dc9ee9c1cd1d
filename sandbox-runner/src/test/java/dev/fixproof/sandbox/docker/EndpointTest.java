package dev.fixproof.sandbox.docker;

import static dev.fixproof.sandbox.Cells.assertFault;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.sandbox.Cells;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointTest {
    @TempDir
    Path home;

    @Test
    void dockerHostOutranksTheContextWhichOutranksTheConfiguredOne() throws IOException {
        context("configured", "unix:///configured.sock");
        context("chosen", "unix:///chosen.sock");
        write(".docker/config.json", "{\"currentContext\": \"configured\"}");
        String folder = home.toString();

        assertThat(only(Map.of("HOME", folder, "DOCKER_HOST", ""))).hasToString("unix:///configured.sock");
        assertThat(only(Map.of("HOME", folder, "DOCKER_CONTEXT", "chosen"))).hasToString("unix:///chosen.sock");
        assertThat(only(Map.of("HOME", folder, "DOCKER_CONTEXT", "chosen", "DOCKER_HOST", "tcp://engine.example")))
                .hasToString("tcp://engine.example:2375");
    }

    @Test
    void rootlessDockerAndPodmanAreTriedWhenNothingIsNamed() throws IOException {
        Path rootless = write("run/docker.sock", "");
        Path podman = write("run/podman/podman.sock", "");

        assertThat(Endpoint.candidates(Map.of("HOME", home.toString(), "XDG_RUNTIME_DIR", home + "/run")))
                .extracting(endpoint -> endpoint.host().getPath())
                .containsSubsequence(rootless.toString(), podman.toString());
    }

    @Test
    void whatCannotBeUsedIsNamed() {
        assertThat(assertFault(ErrorCode.ENGINE_UNAVAILABLE, () -> only(Map.of("DOCKER_HOST", "ssh://me@box.example"))))
                .hasMessageContaining("ssh -L");
        assertThat(assertFault(
                        ErrorCode.ENGINE_UNAVAILABLE,
                        () -> only(Map.of("HOME", home.toString(), "DOCKER_CONTEXT", "gone"))))
                .hasMessageContaining("'gone'");
    }

    @Test
    void anEngineThatComesLaterIsFound() throws IOException {
        Path socket = home.resolve("engine.sock");
        DockerSandbox.Settings settings =
                DockerSandbox.Settings.oneShot().withEnv(Map.of("DOCKER_HOST", "unix://" + socket));
        try (DockerSandbox sandbox = DockerSandbox.connect(settings)) {
            assertThat(assertFault(ErrorCode.ENGINE_UNAVAILABLE, () -> sandbox.open(Cells.plain("acme"))))
                    .hasMessageContainingAll(socket.toString(), "scripts/setup");

            Files.createSymbolicLink(
                    socket, Path.of(Docker.ENGINE.endpoint().host().getPath()));

            assertThat(sandbox.imageId(Cells.PYTHON)).startsWith("sha256:");
        }
    }

    @Test
    void theTypedClientReachesTheSameEngine() throws IOException {
        try (DockerClient client = DockerEngine.find()) {
            assertThat(client.inspectImageCmd(Cells.PYTHON).exec().getId()).startsWith("sha256:");
        }
    }

    private static URI only(Map<String, String> env) {
        return assertThat(Endpoint.candidates(env)).singleElement().actual().host();
    }

    private void context(String name, String host) throws IOException {
        write(
                ".docker/contexts/meta/" + DigestUtils.sha256Hex(name) + "/meta.json",
                "{\"Endpoints\": {\"docker\": {\"Host\": \"" + host + "\"}}}");
    }

    private Path write(String path, String text) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        return Files.writeString(home.resolve(path), text);
    }
}
