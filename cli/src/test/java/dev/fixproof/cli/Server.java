package dev.fixproof.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.cli.client.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** A real {@code bin/fixproof serve}. It runs the api module's jar, which the build makes before this module. */
public final class Server {
    private static Server shared;

    private final Path data;
    private Process process;
    private String url;

    private Server(Path data) {
        this.data = data;
    }

    /** The one server of this JVM, which stops with it. Keep tests apart with {@link #newTenant}. */
    public static synchronized Server shared() {
        try {
            if (shared == null) {
                Server server = new Server(Files.createTempDirectory("fixproof-serve-"));
                Runtime.getRuntime().addShutdownHook(new Thread(server::discard));
                server.start();
                shared = server;
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts it, or starts it again on the same data, and waits until it is ready. */
    public void start() throws IOException {
        Path announced = data.resolve("url");
        Files.deleteIfExists(announced);
        Path log = Run.ROOT.resolve("cli/target/serve.log");
        int port = url == null ? 0 : Integer.parseInt(url.substring(url.lastIndexOf(':') + 1));
        ProcessBuilder serve = Launcher.command(Launcher.FIXPROOF, "serve", "--port", port, "--data", data);
        serve.environment().put("FIXPROOF_PRIVATE_DESTINATIONS", "127.0.0.1");
        process = serve.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        await().atMost(Duration.ofMinutes(3)).until(() -> Files.exists(announced) || !process.isAlive());
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        url = Files.readString(announced).strip();
    }

    public Process process() {
        return process;
    }

    public Path data() {
        return data;
    }

    public String url() {
        return url;
    }

    public Map<String, String> operator() {
        try {
            return as(Files.readString(data.resolve("operator-token")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The environment of a new tenant's admin. */
    public Map<String, String> newTenant() {
        return tokenFrom(Run.with(operator(), "tenants", "create", "test-" + UUID.randomUUID()));
    }

    /** The environment of a new token in an admin's tenant. */
    public Map<String, String> newToken(Map<String, String> admin, String role) {
        return tokenFrom(Run.with(admin, "tokens", "create", "a-" + role, "--role", role));
    }

    public Map<String, String> as(String token) {
        return Map.of("FIXPROOF_URL", url, "FIXPROOF_TOKEN", token.strip());
    }

    public static ApiClient api(Map<String, String> environment) {
        return new ApiClient(environment.get("FIXPROOF_URL"), environment.get("FIXPROOF_TOKEN"));
    }

    private Map<String, String> tokenFrom(Run run) {
        assertThat(run.exit()).as(run.err()).isZero();
        return as(run.out());
    }

    private void discard() {
        process.destroy();
        process.onExit().join();
        try {
            Launcher.run(Launcher.command("rm", "-rf", data));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
