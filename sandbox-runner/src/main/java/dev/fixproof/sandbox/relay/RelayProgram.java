package dev.fixproof.sandbox.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What runs in the relay's container: it moves bytes between its standard streams and loopback ports, and ends with
 * its stdin. It may use only {@code java.base}, {@link Frame} and {@link RelayProbes}, and has no lambdas, which would
 * slow its start.
 */
final class RelayProgram {
    /** Each takes two threads. Accepted ones have their own allowance, so that a flood can't crowd out the runner's. */
    private static final Semaphore OUTGOING = new Semaphore(128);

    private static final Semaphore INCOMING = new Semaphore(64);
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final ThreadPoolExecutor THREADS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    private static final Map<Integer, Task> TASKS = new ConcurrentHashMap<>();
    private static final AtomicInteger ACCEPTED_IDS = new AtomicInteger();
    private static final long MILLISECOND = 1_000_000;

    /** Where a cell has one limit for all its processes, these are taken before a fork storm can take them. */
    private static final int RESERVED_THREADS = 32;

    private RelayProgram() {}

    public static void main(String[] arguments) {
        try {
            // Loads the socket classes while nobody waits.
            SocketChannel.open().close();
            DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
            while (true) {
                obey(Frame.read(in), arguments);
            }
        } catch (IOException e) {
            Runtime.getRuntime().halt(0);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void obey(Frame frame, String[] canary) throws IOException {
        Task task = TASKS.get(frame.id);
        if (frame.type == Frame.OPEN) {
            if (OUTGOING.tryAcquire()) {
                new Link(frame.id, frame.number, null).begin();
            } else {
                send(new Frame(Frame.END, frame.id, Frame.OVERLOADED));
            }
        } else if (frame.type == Frame.AWAIT) {
            new Await(frame.id, frame.number).begin();
        } else if (frame.type == Frame.LISTEN) {
            new Listen(frame.id).begin();
        } else if (frame.type == Frame.RESET) {
            send(new Frame(Frame.ANSWER, frame.id, reset() ? 1 : 0));
        } else if (frame.type == Frame.REACH) {
            send(new Frame(Frame.ANSWER, frame.id, RelayProbes.reaches(canary, frame.number) ? 1 : 0));
        } else if (frame.type == Frame.CROWD) {
            THREADS.setCorePoolSize(RESERVED_THREADS);
            THREADS.prestartAllCoreThreads();
            send(new Frame(Frame.ANSWER, frame.id, RelayProbes.roomForProcesses(frame.number)));
        } else if (frame.type == Frame.CLOSE && task != null) {
            task.end();
        } else if (frame.type == Frame.DATA && task instanceof Link link) {
            link.outbox.add(frame.data);
        } else if (frame.type == Frame.CREDIT && task instanceof Link link) {
            link.credit.release(frame.number);
        }
    }

    private static synchronized void send(Frame frame) {
        try {
            frame.writeTo(OUT);
        } catch (IOException e) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static boolean reset() throws IOException {
        for (int tries = 0; tries < 50; tries++) {
            for (Task task : TASKS.values()) {
                task.end();
            }
            if (isQuiet()) {
                return true;
            }
            LockSupport.parkNanos(10 * MILLISECOND);
        }
        return false;
    }

    /** The kernel's counts for this namespace: its socket tables take a hundred times as long to read. */
    private static boolean isQuiet() throws IOException {
        for (String file : new String[] {"/proc/net/sockstat", "/proc/net/sockstat6"}) {
            for (String line : lines(file)) {
                if (line.contains(" inuse ")
                        && !line.startsWith("FRAG")
                        && !line.concat(" ").contains(" inuse 0 ")) {
                    return false;
                }
            }
        }
        for (String line : lines("/proc/net/unix")) {
            // Only a socket with a name can be reached, and the JVM keeps one that has none.
            if (line.contains(" @") || line.contains(" /")) {
                return false;
            }
        }
        return true;
    }

    private static String[] lines(String file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), ISO_8859_1).split("\n", -1);
        } catch (FileNotFoundException e) {
            if (file.endsWith("6")) {
                return new String[0];
            }
            throw e;
        }
    }

    private static @Nullable SocketChannel connect(int port, boolean alsoV6) {
        SocketChannel socket = connect(new byte[] {127, 0, 0, 1}, port);
        return socket != null || !alsoV6
                ? socket
                : connect(new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, port);
    }

    private static @Nullable SocketChannel connect(byte[] address, int port) {
        SocketChannel socket = null;
        try {
            socket = SocketChannel.open(new InetSocketAddress(InetAddress.getByAddress(address), port));
            // With nothing listening, a socket that is given the very port connects to itself.
            if (((InetSocketAddress) socket.getLocalAddress()).getPort() == port) {
                throw new ConnectException();
            }
            return socket;
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
            close(socket);
            return null;
        }
    }

    private static void close(@Nullable Channel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // The descriptor is released all the same.
        }
    }

    /** Something with an id and a thread. */
    private abstract static class Task implements Runnable {
        final int id;
        volatile boolean ended;

        Task(int id) {
            this.id = id;
        }

        void begin() {
            TASKS.put(id, this);
            THREADS.execute(this);
        }

        void end() {
            ended = true;
            TASKS.remove(id);
        }
    }

    private static final class Await extends Task {
        private final byte[] buffer = new byte[128];
        private final int port;

        Await(int id, int port) {
            super(id);
            this.port = port;
        }

        @Override
        public void run() {
            try (RandomAccessFile v4 = openIfThere("/proc/net/sockstat");
                    RandomAccessFile v6 = openIfThere("/proc/net/sockstat6")) {
                long known = -1;
                for (int polls = 0; !ended; polls++) {
                    // A refused connection costs ten times as much as these counts, and takes that from the target.
                    long sockets = (tcpSockets(v4) << 32) + tcpSockets(v6);
                    SocketChannel socket = (sockets != known || polls % 32 == 0) ? connect(port, true) : null;
                    known = sockets;
                    if (socket != null) {
                        send(new Frame(Frame.ANSWER, id, 1));
                        close(socket);
                        end();
                    } else {
                        LockSupport.parkNanos((polls < 100 ? 3 : 10) * MILLISECOND);
                    }
                }
            } catch (IOException e) {
                // Giving up quietly would pass for a target that does not start.
                Runtime.getRuntime().halt(1);
            }
        }

        private static @Nullable RandomAccessFile openIfThere(String file) {
            try {
                return new RandomAccessFile(file, "r");
            } catch (FileNotFoundException e) {
                return null;
            }
        }

        /** The first number on the line for TCP, which counts listening sockets too. */
        private long tcpSockets(@Nullable RandomAccessFile counts) throws IOException {
            if (counts == null) {
                return 0;
            }
            counts.seek(0);
            String text = new String(buffer, 0, Math.max(0, counts.read(buffer)), ISO_8859_1);
            long count = 0;
            for (int at = text.indexOf("inuse ") + 6; at < text.length() && Character.isDigit(text.charAt(at)); at++) {
                count = count * 10 + text.charAt(at) - '0';
            }
            return count;
        }
    }

    private static final class Listen extends Task {
        private final ServerSocketChannel server = ServerSocketChannel.open();

        Listen(int id) throws IOException {
            super(id);
            // No other interface leads into a cell.
            server.bind(null, 128);
            send(new Frame(Frame.ANSWER, id, ((InetSocketAddress) server.getLocalAddress()).getPort()));
        }

        @Override
        public void run() {
            while (!ended) {
                INCOMING.acquireUninterruptibly();
                try {
                    new Link(ACCEPTED_IDS.decrementAndGet(), id, server.accept()).begin();
                } catch (IOException e) {
                    INCOMING.release();
                }
            }
        }

        @Override
        void end() {
            super.end();
            close(server);
        }
    }

    /** One connection. Its own thread writes to the socket, and a second reads. */
    private static final class Link extends Task {
        final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();
        final Semaphore credit = new Semaphore(Frame.WINDOW);
        private final int portOrListener;
        private final @Nullable SocketChannel accepted;

        Link(int id, int portOrListener, @Nullable SocketChannel accepted) {
            super(id);
            this.portOrListener = portOrListener;
            this.accepted = accepted;
        }

        @Override
        public void run() {
            if (accepted != null) {
                send(new Frame(Frame.ACCEPTED, id, portOrListener));
            }
            SocketChannel socket = accepted != null ? accepted : connect(portOrListener, true);
            try {
                if (socket == null) {
                    send(new Frame(Frame.END, id, Frame.REFUSED));
                } else {
                    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
                    THREADS.execute(new Reader(this, socket));
                    writeAll(socket);
                }
            } catch (IOException | InterruptedException e) {
                send(new Frame(Frame.END, id, Frame.BROKEN));
            } finally {
                end();
                close(socket);
                (accepted != null ? INCOMING : OUTGOING).release();
            }
        }

        private void writeAll(SocketChannel socket) throws InterruptedException {
            int owed = 0;
            for (byte[] data = outbox.take(); data.length > 0; data = outbox.take()) {
                try {
                    socket.write(ByteBuffer.wrap(data));
                } catch (IOException e) {
                    // A server may answer and close before it has read the request. Its answer must still be read.
                }
                owed += data.length;
                if (owed >= Frame.WINDOW / 4) {
                    send(new Frame(Frame.CREDIT, id, owed));
                    owed = 0;
                }
            }
        }

        /** What was sent before is still written. */
        @Override
        void end() {
            super.end();
            outbox.add(new byte[0]);
            credit.release(Frame.WINDOW);
        }
    }

    private static final class Reader implements Runnable {
        private final Link link;
        private final SocketChannel socket;

        Reader(Link link, SocketChannel socket) {
            this.link = link;
            this.socket = socket;
        }

        @Override
        public void run() {
            ByteBuffer buffer = ByteBuffer.allocate(Frame.MOST_DATA);
            int why = Frame.FINISHED;
            try {
                while (!link.ended && socket.read(buffer.clear()) > 0) {
                    link.credit.acquireUninterruptibly(buffer.position());
                    send(new Frame(link.id, Arrays.copyOf(buffer.array(), buffer.position())));
                }
            } catch (IOException e) {
                why = Frame.BROKEN;
            }
            if (!link.ended) {
                send(new Frame(Frame.END, link.id, why));
            }
        }
    }
}
