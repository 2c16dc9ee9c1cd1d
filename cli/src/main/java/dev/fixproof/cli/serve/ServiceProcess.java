package dev.fixproof.cli.serve;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The service's JVM, which never outlives this one. */
final class ServiceProcess implements AutoCloseable {
    /**
     * The shell becomes the JVM, and leaves a watcher on the pipe from this process. Nothing is ever written there, so
     * the read returns only when this process is gone, even by kill -9.
     */
    private static final String TETHER =
            "exec 3<&0; { read -r _ <&3; kill -KILL $$; } >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";

    /** Sized so that the service, this process and PostgreSQL stay under 768 MB together. */
    private static final List<String> JAVA_OPTIONS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xms128m",
            "-Xmn48m",
            "-Xmx352m",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-XX:+ExitOnOutOfMemoryError",
            "-Dfile.encoding=UTF-8");

    private static final int PROBE_MILLIS = 2000;
    private static final int GRACE_SECONDS = 60;

    private final Process process;

    private ServiceProcess(Process process) {
        this.process = process;
    }

    static Path jar() {
        Path jar = Path.of(System.getProperty("fixproof.service", "api/target/fixproof-api.jar"));
        if (!Files.isRegularFile(jar)) {
            throw new FixproofException(
                    ErrorCode.INTERNAL, "The service is not built: %s is missing. Run scripts/setup.".formatted(jar));
        }
        return jar;
    }

    static ServiceProcess start(Shell shell, Path jar, Map<String, String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", TETHER, "fixproof-service"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JAVA_OPTIONS);
        command.add("-Dfixproof.home=" + System.getProperty("fixproof.home", "."));
        // How the launcher passes on its class archive.
        Optional.ofNullable(System.getProperty("fixproof.service.option")).ifPresent(command::add);
        shell.variable("FIXPROOF_SERVICE_JAVA_OPTS")
                .ifPresent(options -> command.addAll(List.of(options.split("\\s+", -1))));
        command.addAll(List.of("-jar", jar.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(settings);
        return new ServiceProcess(builder.start());
    }

    CompletableFuture<Integer> exit() {
        return process.onExit().thenApply(Process::exitValue);
    }

    static boolean isReady(String url) {
        try {
            HttpURLConnection probe = (HttpURLConnection)
                    URI.create(url + "/actuator/health/readiness").toURL().openConnection(Proxy.NO_PROXY);
            probe.setConnectTimeout(PROBE_MILLIS);
            probe.setReadTimeout(PROBE_MILLIS);
            try {
                return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                probe.disconnect();
            }
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Lets it finish what it is doing. */
    @Override
    public void close() {
        // Through the handle, since Process.destroy() also closes the tether.
        process.toHandle().destroy();
        try {
            process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.destroyForcibly();
    }
}
