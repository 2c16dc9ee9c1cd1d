package dev.fixproof.core.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The cell's loopback interface, reached through the relay. An {@link IOException} is always the doing of whatever is
 * on the port; a lost relay is a {@code FixproofException}.
 */
public interface Loopback {

    /** Completes with true the moment the port accepts a connection, or with false at the timeout. May be cancelled. */
    CompletableFuture<Boolean> awaitPort(int port, Duration timeout);

    /**
     * Connects to 127.0.0.1, or failing that to ::1. A refusal may surface only on the first read. Once the timeout
     * has passed since this call, reads and writes throw {@link java.net.SocketTimeoutException}.
     */
    Connection connect(int port, Duration timeout) throws IOException;

    /** Listens on a free port of every loopback address; each connection is handled on a thread of its own. */
    Listener listen(Consumer<Connection> handler);

    /** A TCP connection inside the cell. */
    interface Connection extends AutoCloseable {
        InputStream input();

        OutputStream output();

        @Override
        void close();
    }

    /** Closing it, or its cell, also ends the connections that it accepted. */
    interface Listener extends AutoCloseable {
        int port();

        @Override
        void close();
    }
}
