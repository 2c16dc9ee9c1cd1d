package dev.fixproof.sandbox.relay;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.sandbox.stream.Background;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One cell's use of a relay. Once it is closed, nothing that it handed out can reach the relay's next cell. */
public final class RelayLoopback implements Loopback {
    /** An accepted connection has no timeout of its own: it ends with its listener. */
    private static final Duration UNLIMITED = Duration.ofDays(1);

    private final Relay relay;
    private final Runnable confirmCell;
    private final Map<Integer, Runnable> open = new ConcurrentHashMap<>();
    private boolean closed;

    RelayLoopback(Relay relay, Runnable confirmCell) {
        this.relay = relay;
        this.confirmCell = confirmCell;
    }

    @Override
    public synchronized CompletableFuture<Boolean> awaitPort(int port, Duration timeout) {
        int id = newId();
        CompletableFuture<Integer> accepted = relay.ask(id, Frame.AWAIT, port);
        open.put(id, () -> accepted.completeExceptionally(closedCell()));
        CompletableFuture<Boolean> result = accepted.completeOnTimeout(0, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenApplyAsync(
                        answer -> {
                            if (answer == 0) {
                                confirmCell.run();
                            }
                            return answer == 1;
                        },
                        Background.THREADS);
        var unused = result.whenComplete((answer, failure) -> {
            accepted.cancel(false);
            release(id);
        });
        return result;
    }

    @Override
    public synchronized Connection connect(int port, Duration timeout) {
        int id = newId();
        Connection connection = connection(id, timeout, open);
        relay.send(new Frame(Frame.OPEN, id, port));
        return connection;
    }

    @Override
    public Listener listen(Consumer<Connection> handler) {
        RelayListener listener;
        synchronized (this) {
            listener = new RelayListener(newId(), handler);
            open.put(listener.id, listener::close);
            relay.register(listener.id, listener);
            relay.send(new Frame(Frame.LISTEN, listener.id, 0));
        }
        if (!Background.endsWithin(listener.port, Background.PATIENCE)) {
            throw new FixproofException(ErrorCode.CONTAINER_LOST, "The relay stopped answering.");
        }
        listener.port();
        return listener;
    }

    public void close() {
        synchronized (this) {
            closed = true;
        }
        open.values().forEach(Runnable::run);
    }

    private int newId() {
        if (closed) {
            throw closedCell();
        }
        return relay.newId();
    }

    private Connection connection(int id, Duration timeout, Map<Integer, Runnable> owner) {
        RelayConnection connection = new RelayConnection(relay, id, timeout, confirmCell, () -> owner.remove(id));
        owner.put(id, connection::close);
        relay.register(id, connection);
        return connection;
    }

    private void release(int id) {
        open.remove(id);
        relay.close(id);
    }

    private static FixproofException closedCell() {
        return new FixproofException(ErrorCode.CANCELLED, "The cell was closed.");
    }

    private final class RelayListener implements Listener, Relay.Receiver {
        private final int id;
        private final Consumer<Connection> handler;
        private final CompletableFuture<Integer> port = new CompletableFuture<>();
        private final Map<Integer, Runnable> accepted = new ConcurrentHashMap<>();
        private boolean stopped;

        RelayListener(int id, Consumer<Connection> handler) {
            this.id = id;
            this.handler = handler;
        }

        @Override
        public synchronized void receive(Frame frame) {
            if (frame.type != Frame.ACCEPTED) {
                port.complete(frame.number);
            } else if (stopped) {
                relay.close(frame.id);
            } else {
                Connection connection = connection(frame.id, UNLIMITED, accepted);
                Background.THREADS.execute(() -> {
                    try (connection) {
                        handler.accept(connection);
                    } catch (FixproofException e) {
                        // The cell is lost or closed, which its owner learns from its own next call.
                    }
                });
            }
        }

        @Override
        public void fail(FixproofException why) {
            port.completeExceptionally(why);
        }

        @Override
        public int port() {
            return Background.await(port);
        }

        @Override
        public synchronized void close() {
            stopped = true;
            fail(closedCell());
            release(id);
            accepted.values().forEach(Runnable::run);
        }
    }
}
