package dev.fixproof.cli.serve;

import dev.fixproof.cli.shell.Background;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the service and its database, and stops each when the other fails. */
@Command(
        name = "serve",
        header = "Run the service on this machine, with a database of its own.",
        description = {
            "",
            "Stays in the foreground, on loopback, until Ctrl-C. It needs no configuration: it starts PostgreSQL in a"
                    + " container, and keeps the data and its generated secrets in DIR.",
            ""
        },
        sortOptions = false,
        footerHeading = "%nEnvironment:%n",
        footer = {
            "  FIXPROOF_OPERATOR_TOKEN  The token that creates tenants. Default: made once, in DIR/operator-token.",
            "  FIXPROOF_DATABASE_URL    Use this PostgreSQL instead: postgres://user:password@host:5432/name"
        })
public final class ServeCommand implements Callable<Integer> {
    private static final String OPERATOR_TOKEN = "FIXPROOF_OPERATOR_TOKEN";
    private static final int SHORTEST_OPERATOR_TOKEN = 16;
    private static final Duration PROBE_PAUSE = Duration.ofMillis(100);

    private final Shell shell;

    private @Nullable ServiceProcess service;
    private @Nullable Database database;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free port.")
    @Nullable
    Integer givenPort;

    @Option(names = "--data", paramLabel = "DIR", description = "Default: ~/.local/share/fixproof.")
    @Nullable
    Path givenFolder;

    ServeCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        int wantedPort = port();
        if (shell.variable(OPERATOR_TOKEN)
                .filter(token -> token.length() < SHORTEST_OPERATOR_TOKEN)
                .isPresent()) {
            throw Shell.wrongCall("%s needs at least %d characters. Unset it to have one made."
                    .formatted(OPERATOR_TOKEN, SHORTEST_OPERATOR_TOKEN));
        }
        Path jar = ServiceProcess.jar();
        DataFolder data = DataFolder.claim(folder());
        ExitHook stopper = new ExitHook(() -> stopAll(data));
        try (stopper) {
            String address = shell.variable("FIXPROOF_ADDRESS").orElse(Ports.LOOPBACK);
            int port = Ports.free(address, wantedPort);
            CompletableFuture<String> failure = startAll(jar, data, port);

            String url = "http://%s:%d".formatted(host(address), port);
            while (!failure.isDone() && !ServiceProcess.isReady(url)) {
                LockSupport.parkNanos(PROBE_PAUSE.toNanos());
            }
            if (!failure.isDone()) {
                data.announce(url);
                welcome(url, data);
            }
            String message = Background.await(failure);
            if (ExitHook.isInterrupted()) {
                return ExitCode.OK;
            }
            throw new FixproofException(ErrorCode.INTERNAL, message);
        }
    }

    /** Returns what completes, with a message, when anything that was started stops. */
    private CompletableFuture<String> startAll(Path jar, DataFolder data, int port) throws IOException {
        Map<String, String> settings = new HashMap<>();
        settings.put("FIXPROOF_PORT", Integer.toString(port));
        settings.put(
                "FIXPROOF_LOG_FORMAT", shell.variable("FIXPROOF_LOG_FORMAT").orElse("text"));
        settings.put(OPERATOR_TOKEN, secret(OPERATOR_TOKEN, data, "operator-token"));
        settings.put("FIXPROOF_MASTER_KEY", secret("FIXPROOF_MASTER_KEY", data, "master-key"));
        if (shell.variable("FIXPROOF_DATABASE_URL").isPresent()) {
            return startService(jar, settings);
        }
        Database.fetchImage();
        int databasePort = Ports.free(Ports.LOOPBACK, 0);
        String ownerPassword = data.secret("database-owner-password");
        settings.put("FIXPROOF_DATABASE_URL", "postgres://%s:%d/postgres".formatted(Ports.LOOPBACK, databasePort));
        settings.put("FIXPROOF_DATABASE_OWNER_USER", "postgres");
        settings.put("FIXPROOF_DATABASE_OWNER_PASSWORD", ownerPassword);
        settings.put("FIXPROOF_DATABASE_USER", "fixproof");
        settings.put("FIXPROOF_DATABASE_PASSWORD", data.secret("database-password"));
        // The service goes first: it takes longer, and waits for the database by itself.
        CompletableFuture<String> serviceFailure = startService(jar, settings);
        synchronized (this) {
            database = Database.start(data.resolve("postgres"), databasePort, ownerPassword);
            return database.exit()
                    .thenApply(log -> "PostgreSQL stopped. The end of its log:\n" + log)
                    .applyToEither(serviceFailure, message -> message);
        }
    }

    private synchronized CompletableFuture<String> startService(Path jar, Map<String, String> settings)
            throws IOException {
        service = ServiceProcess.start(shell, jar, settings);
        return service.exit()
                .thenApply(code -> "The service stopped, with exit code %d. Its log is above.".formatted(code));
    }

    /** Synchronized, so that a signal waits for a start that is under way. */
    private synchronized void stopAll(DataFolder data) {
        try (data) {
            if (service != null) {
                service.close();
            }
            if (database != null) {
                database.close();
            }
        } catch (IOException | RuntimeException e) {
            shell.terminal().note("fixproof: while stopping: " + e.getMessage());
        }
    }

    private void welcome(String url, DataFolder data) {
        String operator = shell.variable(OPERATOR_TOKEN).isPresent()
                ? ""
                : "%s=$(cat '%s') "
                        .formatted(
                                OPERATOR_TOKEN,
                                data.resolve("operator-token").toString().replace("'", "'\\''"));
        shell.terminal().note("""

                Fixproof is ready at %s. Ctrl-C stops it. To make a tenant, in another shell:

                  export FIXPROOF_URL=%s
                  export FIXPROOF_TOKEN=$(%sfixproof tenants create my-team)

                """.formatted(url, url, operator));
    }

    private String secret(String variable, DataFolder data, String file) throws IOException {
        String given = shell.variable(variable).orElse(null);
        return given != null ? given : data.secret(file);
    }

    private int port() {
        String port = givenPort != null
                ? givenPort.toString()
                : shell.variable("FIXPROOF_PORT").orElse("8080");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw Shell.wrongCall("The port must be from 0 to 65535, not %s.".formatted(port));
        }
        return Integer.parseInt(port);
    }

    private Path folder() {
        if (givenFolder != null) {
            return givenFolder;
        }
        String home = shell.variable("HOME").orElse(System.getProperty("user.home"));
        return Path.of(shell.variable("XDG_DATA_HOME").orElse(home + "/.local/share"), "fixproof");
    }

    private static String host(String address) {
        if (address.equals("0.0.0.0") || address.equals("::")) {
            return Ports.LOOPBACK;
        }
        return address.contains(":") ? "[" + address + "]" : address;
    }
}
