package dev.fixproof.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.cli.Launcher;
import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeIT {
    private final Server server = Server.shared();

    @Test
    void secretsAreReadableByTheirOwnerAloneAndStayOutOfTheLog() throws IOException {
        for (String name : List.of("operator-token", "master-key", "database-password", "database-owner-password")) {
            Path secret = server.data().resolve(name);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                    .isEqualTo("rw-------");
            assertThat(Files.readString(Run.ROOT.resolve("cli/target/serve.log")))
                    .doesNotContain(Files.readString(secret).strip());
        }
    }

    @Test
    void theDatabaseListensOnLoopbackOnly() throws IOException {
        assertThat(databasePorts()).matches("127\\.0\\.0\\.1:\\d+->5432/tcp\n");
    }

    @Test
    void aSecondServeOnTheSameFolderIsRefused() throws IOException {
        Run second = Launcher.run(Launcher.command(Launcher.FIXPROOF, "serve", "--port", 0, "--data", server.data()));

        assertThat(second.exit()).isEqualTo(2);
        assertThat(second.err()).contains("process " + server.process().pid());
        assertThat(server.data().resolve("url")).exists();
    }

    @Test
    void aPortInUseIsRefusedBeforeAnythingStarts(@TempDir Path data) throws IOException {
        int taken = URI.create(server.url()).getPort();

        Run second = Launcher.run(Launcher.command(Launcher.FIXPROOF, "serve", "--port", taken, "--data", data));

        assertThat(second.exit()).isEqualTo(2);
        assertThat(second.err()).contains("Port " + taken);
        assertThat(data.resolve("postgres")).doesNotExist();
    }

    @Test
    void afterAKillNothingIsLeftRunningAndTheDataIsStillThere() throws IOException {
        Map<String, String> admin = server.newTenant();

        server.process().destroyForcibly();

        try {
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> !ServiceProcess.isReady(server.url())
                            && databasePorts().isEmpty());
        } finally {
            server.start();
        }
        assertThat(Run.with(admin, "tokens", "--json").jsonLines()).hasSize(1);
    }

    private String databasePorts() throws IOException {
        String label = "label=dev.fixproof.data=" + server.data().toRealPath().resolve("postgres");
        return Launcher.run(Launcher.command("docker", "ps", "--all", "--filter", label, "--format", "{{.Ports}}"))
                .out();
    }
}
