package dev.fixproof.sandbox.relay;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.sandbox.stream.Attachment;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import dev.fixproof.sandbox.stream.Tail;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** The runner's end of the stream to one {@link RelayProgram}. It serves one cell at a time. */
public final class Relay {
    public static final String IMAGE = "fixproof/relay";

    /** With this, no closed connection keeps a port busy for the next cell. */
    public static final Map<String, String> SYSCTLS = Map.of("net.ipv4.tcp_max_tw_buckets", "0");

    private static final SizedTar PROGRAM = program();

    /**
     * The container's command. It needs a writable {@code /tmp}, and reads its classes from stdin. The shell's
     * arguments, if it is given any, are the address and the port of a canary.
     */
    public static final List<String> COMMAND = List.of(
            "sh",
            "-c",
            "head -c " + PROGRAM.length() + " >/tmp/relay.tar && tar -xf /tmp/relay.tar -C /tmp && exec java"
                    + " -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError"
                    + " -XX:+DisplayVMOutputToStderr -Xlog:disable -XX:+DisableAttachMechanism -Xrs"
                    + " -Xss256k -Xms8m -Xmn4m -Xmx96m -cp /tmp "
                    + RelayProgram.class.getName() + " \"$@\"");

    private final OutputStream stdin;
    private final Executor writer = Background.inOrder();
    private final Queue<Frame> outbox = new ConcurrentLinkedQueue<>();
    private final Map<Integer, Receiver> receivers = new ConcurrentHashMap<>();
    private final AtomicInteger ids = new AtomicInteger();
    private final CompletableFuture<FixproofException> end = new CompletableFuture<>();

    /** Whatever has an id. It is called on the thread that reads the stream, so it must not wait. */
    interface Receiver {
        void receive(Frame frame);

        void fail(FixproofException why);
    }

    private Relay(OutputStream stdin) {
        this.stdin = new BufferedOutputStream(stdin, 64 << 10);
    }

    /** Takes over a container that was started with {@link #COMMAND}. Frames may be sent while its JVM starts. */
    public static Relay attach(Attachment attachment) {
        Relay relay = new Relay(attachment.stdin());
        relay.writer.execute(() -> {
            try {
                PROGRAM.writeTo(relay.stdin);
            } catch (IOException e) {
                relay.lose(e.toString());
            }
        });
        Background.THREADS.execute(() -> {
            Tail stderr = new Tail();
            try {
                attachment.pump(new FrameDecoder(relay::dispatch), stderr);
                relay.lose(stderr.text());
            } catch (IOException | RuntimeException e) {
                relay.lose(e.toString());
            }
        });
        return relay;
    }

    /**
     * The loopback interface for one cell.
     *
     * @param confirmCell throws if a container of the cell was lost, which must not pass for the target's doing
     */
    public RelayLoopback loopback(Runnable confirmCell) {
        return new RelayLoopback(this, confirmCell);
    }

    /** Closes all that is open, and tells whether nothing is left in the namespace, so that it may be used again. */
    public boolean reset() {
        CompletableFuture<Integer> quiet = ask(newId(), Frame.RESET, 0);
        return Background.endsWithin(quiet, Background.PATIENCE) && Background.await(quiet) == 1;
    }

    /** Whether the canary that the relay was started with accepts a connection from the cell. */
    public boolean reachesCanary(Duration patience) {
        return measure(Frame.REACH, (int) patience.toMillis()) == 1;
    }

    /** How many more processes the cell may have, up to {@code most}. For a moment, nothing else in it can fork. */
    public int roomForProcesses(int most) {
        return measure(Frame.CROWD, most);
    }

    private int measure(int type, int number) {
        CompletableFuture<Integer> answer = ask(newId(), type, number);
        if (!Background.endsWithin(answer, Background.PATIENCE)) {
            lose("It stopped answering.");
        }
        return Background.await(answer);
    }

    public boolean isLost() {
        return end.isDone();
    }

    int newId() {
        return ids.incrementAndGet();
    }

    CompletableFuture<Integer> ask(int id, int type, int number) {
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        register(id, new Receiver() {
            @Override
            public void receive(Frame frame) {
                receivers.remove(id);
                answer.complete(frame.number);
            }

            @Override
            public void fail(FixproofException why) {
                answer.completeExceptionally(why);
            }
        });
        send(new Frame(type, id, number));
        return answer;
    }

    void register(int id, Receiver receiver) {
        receivers.put(id, receiver);
        if (end.isDone()) {
            receiver.fail(end.join());
        }
    }

    void close(int id) {
        receivers.remove(id);
        send(new Frame(Frame.CLOSE, id, 0));
    }

    /** Never waits. Frames that are queued together travel together. */
    void send(Frame frame) {
        outbox.add(frame);
        writer.execute(this::writeQueued);
    }

    private void writeQueued() {
        try {
            for (Frame frame = outbox.poll(); frame != null; frame = outbox.poll()) {
                frame.writeTo(stdin);
            }
            stdin.flush();
        } catch (IOException e) {
            lose(e.toString());
        }
    }

    private void dispatch(Frame frame) {
        Receiver receiver = receivers.get(frame.type == Frame.ACCEPTED ? frame.number : frame.id);
        if (receiver != null) {
            receiver.receive(frame);
        } else if (frame.type == Frame.ACCEPTED) {
            close(frame.id);
        }
    }

    private void lose(String detail) {
        String message = "The relay container was lost: it was removed, or the engine stopped. " + detail;
        end.complete(new FixproofException(ErrorCode.CONTAINER_LOST, message.strip()));
        receivers.values().forEach(receiver -> receiver.fail(end.join()));
    }

    private static SizedTar program() {
        Map<RepoPath, TreeFile> classes = new HashMap<>();
        for (Class<?> host : List.of(RelayProgram.class, RelayProbes.class, Frame.class)) {
            for (Class<?> member : host.getNestMembers()) {
                String path = member.getName().replace('.', '/') + ".class";
                try (InputStream in = Objects.requireNonNull(member.getResourceAsStream("/" + path))) {
                    classes.put(new RepoPath(path), TreeFile.of(TreeFile.Kind.REGULAR, in.readAllBytes()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return SizedTar.of(Tree.of(classes));
    }
}
