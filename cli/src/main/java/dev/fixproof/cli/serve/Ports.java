package dev.fixproof.cli.serve;

import dev.fixproof.cli.shell.Shell;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Ports are chosen ahead of the programs that listen on them, so that those can start side by side. */
final class Ports {
    static final String LOOPBACK = "127.0.0.1";

    private static final int TRIES = 20;
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Ports() {}

    /** Returns the port if it is free, or any free one for 0. A service that was just killed gets a moment to let go. */
    static int free(String address, int port) throws IOException {
        for (int tries = 1; ; tries++) {
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(address))) {
                return socket.getLocalPort();
            } catch (BindException e) {
                if (tries == TRIES) {
                    throw Shell.wrongCall("Port %d of %s can't be used (%s). Give another --port, or 0 for any."
                            .formatted(port, address, e.getMessage()));
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }
}
