package dev.fixproof.sandbox;

import static dev.fixproof.sandbox.Cells.AMPLE;
import static dev.fixproof.sandbox.Cells.PYTHON;
import static dev.fixproof.sandbox.Cells.assertFault;
import static dev.fixproof.sandbox.Cells.output;
import static dev.fixproof.sandbox.Cells.python;
import static dev.fixproof.sandbox.Cells.run;
import static dev.fixproof.sandbox.Cells.shell;
import static dev.fixproof.sandbox.Cells.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.core.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What every sandbox must do, seen from inside its containers. {@link ShellContract} is the other half. */
public abstract class SandboxContract {
    /** By the first byte that it gets: echoes, never stops talking, or never answers. */
    private static final Command SERVER = python("""
            import socketserver, time
            class Handler(socketserver.BaseRequestHandler):
                def handle(self):
                    mode = self.request.recv(1)
                    while mode == b'e' and (data := self.request.recv(65536)): self.request.sendall(data)
                    while mode == b't': self.request.sendall(bytes(65536))
                    if mode == b's': time.sleep(100)
            server = socketserver.ThreadingTCPServer(('127.0.0.1', 8000), Handler)
            server.serve_forever()
            """);

    protected abstract Sandbox sandbox();

    /** Removes, as an operator might, this sandbox's containers of a role: app, relay, or "NAME service". */
    protected abstract void removeBehindItsBack(String role);

    /** A sandbox whose cells have a filtered interface shows the filter instead. */
    protected void assertNoRouteOut(Cell cell) {
        assertThat(output(cell.app(), "grep -L down /sys/class/net/*/operstate; tail -n +2 /proc/net/route"))
                .isEqualTo("/sys/class/net/lo/operstate");
    }

    @Test
    void aContainerHasNoPrivilegeAndNoRouteOut() throws IOException {
        try (Cell cell = open();
                ServerSocket onTheHost = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(output(cell.app(), "grep -E '^(Uid|Cap|NoNewPrivs|Seccomp:)' /proc/self/status"))
                    .containsPattern("Uid:(\\s+65534){4}")
                    .containsPattern("(Cap...:\\s+0+\\s+){5}NoNewPrivs:\\s+1\\s+Seccomp:\\s+2");
            assertThat(output(cell.app(), "awk '$2 == \"/\" {print $4}' /proc/mounts"))
                    .startsWith("ro,");
            assertThat(run(cell.app(), "touch /var/tmp/file").exit().stderr()).contains("Read-only file system");
            assertNoRouteOut(cell);
            assertThat(run(cell.app(), "curl -s 127.0.0.1:" + onTheHost.getLocalPort())
                            .exit()
                            .code())
                    .as("curl's code for a refused connection")
                    .isEqualTo(7);
            assertThat(output(cell.app(), "getent hosts $(uname -n); ulimit -c"))
                    .matches("(?s)(127.0.0.1|::1) .*")
                    .endsWith("\n0");
        }
    }

    @Test
    void noVariableIsInherited() {
        try (Cell cell = open()) {
            assertThat(output(cell.app(), "env").lines().map(line -> line.replaceFirst("^PATH=.*", "PATH")))
                    .containsExactlyInAnyOrder(
                            "HOME=/tmp",
                            "TMPDIR=/tmp",
                            "LANG=C.UTF-8",
                            "PWD=/app",
                            "PATH",
                            "PIP_BREAK_SYSTEM_PACKAGES=1");
        }
    }

    @Test
    void noSignalIsIgnoredAndTheMemoryKillerTakesCommandsFirst() {
        try (Cell cell = open()) {
            assertThat(output(cell.app(), "grep SigIgn /proc/self/status; cat /proc/self/oom_score_adj"))
                    .matches("SigIgn:\\s+0+\n1000");
        }
    }

    @Test
    void aCommandLeavesNoStateInTheStreams() {
        try (Cell cell = open()) {
            run(cell.app(), python("import os; os.set_blocking(1, False); os.set_blocking(2, False)"));

            assertThat(run(cell.app(), python("import os; print(os.get_blocking(1), os.get_blocking(2))"))
                            .stdout())
                    .isEqualTo("True True\n");
            Exit noisy = run(cell.app(), "cat /dev/zero >&2").exit();
            assertThat(noisy.limitsHit()).containsExactly(Limit.OUTPUT);
            assertThat(noisy.stderr()).hasSize(8192);
        }
    }

    @Test
    void filesThatTakeAllTheMemoryAreTheTenantsDoing() {
        try (Cell cell = sandbox().open(Cells.spec(PYTHON, new Limits(16L << 20, 32, 1, 64L << 20), KitPlace.APP))) {
            Exit exit = run(cell.app(), "exec cat /dev/zero >/tmp/filler").exit();
            assertThat(exit.succeeded()).isFalse();
            assertThat(exit.limitsHit()).contains(Limit.MEMORY);

            assertThat(cell.app().upload(tree("big", "x".repeat(20 << 20)))).isFalse();
            cell.installKit(tree("attack.sh", "x".repeat(20 << 20)));

            assertThat(run(cell.app(), "true").exit().limitsHit()).containsExactly(Limit.MEMORY);
            assertThat(cell.app().start(shell("true")).exit().join()).isEqualTo(137);
            assertThat(cell.app().limitsHit()).contains(Limit.MEMORY);
        }
    }

    @Test
    void containersShareLoopbackAndNothingElse() {
        CellSpec spec =
                new CellSpec("acme", PYTHON, Limits.DEFAULT, 0, Map.of("db", "fixproof/postgres"), KitPlace.SCRIPTS);
        try (Cell cell = sandbox().open(spec)) {
            Daemon database = cell.service("db").start(shell("scratch-postgres"));
            cell.installKit(tree("attack.sh", ""));
            cell.app().upload(tree("source", ""));
            run(cell.app(), "touch /tmp/flag /dev/shm/flag");
            assertThat(cell.loopback().awaitPort(5432, AMPLE).join()).isTrue();

            assertThat(output(cell.scripts(), "until psql -h localhost -U postgres -Atc 'select 6*7'; do :; done"))
                    .isEqualTo("42");
            assertThat(output(cell.scripts(), "find /app /tmp /dev/shm /kit -type f; grep -l postgres /proc/*/comm"))
                    .isEqualTo("/kit/attack.sh");
            assertThat(run(cell.app(), "test -e /kit/attack.sh").exit().code()).isEqualTo(1);

            removeBehindItsBack("db service");

            assertFault(ErrorCode.CONTAINER_LOST, () -> run(cell.scripts(), "psql -h localhost -U postgres"));
            assertFault(ErrorCode.CONTAINER_LOST, cell.app()::limitsHit);
            assertFault(ErrorCode.CONTAINER_LOST, database.exit()::join);
        }
    }

    @Test
    void aDaemonRunsBesideCommandsAndReportsItsEnd() {
        try (Cell cell = open()) {
            Daemon daemon = cell.app()
                    .start(shell("seq 5000; until [ -e stop ]; do sleep 0.02; done; echo last words >&2; exit 9"));

            assertThat(output(cell.app(), "echo mine")).isEqualTo("mine");
            assertThat(daemon.exit()).isNotDone();
            run(cell.app(), "touch stop");

            assertThat(daemon.exit().join()).isEqualTo(9);
            assertThat(daemon.log()).hasSize(8192).endsWith("5000\nlast words\n");
        }
    }

    @Test
    void aDaemonThatIsKilledWithItsSupervisorHasEnded() {
        try (Cell cell = open()) {
            assertThat(cell.app().start(shell("kill -9 -1 $$")).exit().join()).isEqualTo(137);
        }
    }

    @Test
    void noConnectionHoldsUpAnother() throws IOException {
        byte[] payload = new byte[3 << 20];
        new Random(1).nextBytes(payload);
        try (Cell cell = open()) {
            serve(cell);
            try (Loopback.Connection endless = connect(cell, 't', AMPLE);
                    Loopback.Connection silent = connect(cell, 's', Duration.ofMillis(300));
                    Loopback.Connection echo = connect(cell, 'e', AMPLE)) {
                assertThat(endless.input().read()).isZero();
                CompletableFuture<Void> sent = CompletableFuture.runAsync(() -> write(echo, payload));

                assertThat(echo.input().readNBytes(payload.length)).isEqualTo(payload);
                sent.join();
                assertThatThrownBy(silent.input()::read).isInstanceOf(SocketTimeoutException.class);
                assertThat(endless.input().readNBytes(1 << 20)).hasSize(1 << 20);
            }
            try (Loopback.Connection closing = connect(cell, 'x', AMPLE);
                    Loopback.Connection refused = cell.loopback().connect(8001, AMPLE)) {
                assertThat(closing.input().read()).isEqualTo(-1);
                assertThatThrownBy(refused.input()::read).isInstanceOf(ConnectException.class);
            }
            assertThat(cell.loopback().awaitPort(8001, Duration.ofMillis(50)).join())
                    .isFalse();
        }
    }

    @Test
    void codeInTheCellCanCallAListener() {
        try (Cell cell = open()) {
            Loopback.Listener listener =
                    cell.loopback().listen(connection -> write(connection, "canary".getBytes(UTF_8)));
            Command call = python("import socket; print(socket.create_connection(('localhost', %d)).recv(9).decode())"
                    .formatted(listener.port()));

            assertThat(run(cell.app(), call).stdout()).isEqualTo("canary\n");
            listener.close();
            await().until(() -> !run(cell.app(), call).exit().succeeded());
        }
    }

    @Test
    void theNextCellFindsNothingOfTheLast() throws IOException {
        Loopback.Connection left;
        Cell first = open();
        try (first) {
            serve(first);
            left = connect(first, 't', AMPLE);
            assertThat(left.input().read()).isZero();
            run(first.app(), "touch /tmp/old /app/old /dev/shm/old");
        }
        try (Cell cell = open()) {
            assertThat(output(cell.app(), "find /app /tmp /dev/shm -type f; tail -qn +2 /proc/net/tcp*"))
                    .isEmpty();
            serve(cell);
            assertFault(ErrorCode.CANCELLED, () -> first.loopback().connect(8000, AMPLE));
            assertFault(ErrorCode.CANCELLED, left.input()::read);
        }
    }

    @Test
    void aRemovedTargetIsAFaultAndNeverAResult() throws IOException {
        try (Cell cell = open()) {
            Daemon daemon = serve(cell);
            try (Loopback.Connection waiting = connect(cell, 's', AMPLE)) {
                CompletableFuture<Exit> command = CompletableFuture.supplyAsync(
                        () -> run(cell.app(), "sleep 100").exit());
                CompletableFuture<Void> removal = CompletableFuture.runAsync(() -> removeBehindItsBack("app"));

                assertFault(ErrorCode.CONTAINER_LOST, waiting.input()::read);
                assertFault(ErrorCode.CONTAINER_LOST, command::join);
                assertFault(ErrorCode.CONTAINER_LOST, daemon.exit()::join);
                assertFault(
                        ErrorCode.CONTAINER_LOST,
                        () -> connect(cell, 'e', AMPLE).input().read());
                removal.join();
            }
        }
    }

    @Test
    void aRemovedRelayIsAFaultAndIsNotUsedAgain() {
        try (Cell cell = open()) {
            CompletableFuture<Boolean> port = cell.loopback().awaitPort(8000, AMPLE);

            removeBehindItsBack("relay");

            assertFault(ErrorCode.CONTAINER_LOST, port::join);
        }
        try (Cell cell = open()) {
            serve(cell);
        }
    }

    @Test
    void anInterruptCancelsACommand() {
        try (Cell cell = open()) {
            Thread.currentThread().interrupt();

            assertFault(ErrorCode.CANCELLED, () -> run(cell.app(), "sleep 100"));
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    private Cell open() {
        return sandbox().open(Cells.plain("acme"));
    }

    private static Daemon serve(Cell cell) {
        Daemon daemon = cell.app().start(SERVER);
        assertThat(cell.loopback().awaitPort(8000, AMPLE).join()).isTrue();
        return daemon;
    }

    private static Loopback.Connection connect(Cell cell, char mode, Duration timeout) throws IOException {
        Loopback.Connection connection = cell.loopback().connect(8000, timeout);
        connection.output().write(mode);
        return connection;
    }

    private static void write(Loopback.Connection connection, byte[] bytes) {
        try {
            connection.output().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
