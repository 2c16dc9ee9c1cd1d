package dev.fixproof.sandbox.agent;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.sandbox.stream.Attachment;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import dev.fixproof.sandbox.stream.Tail;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A container whose first process is the image's shell, running {@code agent.sh} and driven over its standard streams.
 * No command costs a call to the engine, and the container ends when its stdin does.
 */
public final class Agent implements Container {
    /**
     * The container's command. Tenant code has the agent's uid, but the kernel keeps everyone out of the memory and
     * the descriptors of a process whose program they can't read.
     */
    public static final List<String> COMMAND =
            List.of("sh", "-c", "cp /proc/$$/exe /tmp/sh && chmod 111 /tmp/sh && exec /tmp/sh -s");

    private static final Duration UPLOAD_PATIENCE = Duration.ofMinutes(10);
    private static final Duration HEARTBEAT = Duration.ofMillis(500);
    private static final int KILLED = 137;

    private final Line line;
    private final Tail log = new Tail();
    private final Set<Limit> everHit = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Capture capture;
    private volatile boolean daemonStarted;
    private List<String> greeting = List.of();
    private Status beforeCommand = Status.NEW;

    private Agent(Line line) {
        this.line = line;
    }

    /**
     * Takes over a container that was started with {@link #COMMAND}, and waits until it is ready.
     *
     * @param name what messages call it: app, scripts, or a service's name
     */
    public static Agent attach(String name, String image, boolean hasKit, Attachment attachment) {
        Agent agent = new Agent(new Line(name, attachment));
        agent.line.listen(agent.new Stdout(), agent.new Stderr());
        Line.Answer hello = agent.line.expect();
        agent.line.send(Orders.AGENT + "_fp_hello " + hello.nonce() + (hasKit ? " kit\n" : " none\n"));
        try {
            agent.greeting =
                    List.of(agent.line.await(hello.text(), Background.PATIENCE).split(":", -1));
        } catch (FixproofException e) {
            String complaint = agent.log.text().strip();
            throw complaint.isEmpty() ? e : unfit(image, complaint);
        }
        if (agent.greeting.contains("")) {
            throw unfit(image, "one of them is not on its PATH");
        }
        return agent;
    }

    /** The fault of an image in which no agent can run. */
    public static FixproofException unfit(String image, String detail) {
        return new FixproofException(
                ErrorCode.INVALID_KIT,
                "The image %s needs a POSIX sh, tar, head, cat, cp, chmod and rm: %s".formatted(image, detail));
    }

    /** What the agent found from inside: that neither it nor {@code /kit} is open to the container's user. */
    public Isolation.Part seal() {
        boolean sealed = greeting.get(0).equals("1");
        return new Isolation.Part(
                "control",
                sealed,
                sealed
                        ? "the first process and /kit are out of the tenant's reach"
                        : "Set the host's fs.suid_dumpable to 0, and use an image with no writable /kit.");
    }

    /**
     * A command, to be run as the owner of {@code /kit}, that fills it from stdin and then prints {@code ok}. Its
     * programs are named in full, since a build may have put others on the PATH.
     */
    public List<String> kitInstaller(SizedTar kit) {
        return List.of(
                greeting.get(1),
                "-c",
                "\"$1\" -c \"$3\" | { \"$2\" -x -f - -C /kit && \"$4\" >/dev/null && echo ok; }",
                "sh",
                greeting.get(2),
                greeting.get(3),
                Long.toString(kit.length()),
                greeting.get(4));
    }

    @Override
    public boolean upload(Tree files) {
        if (daemonStarted) {
            throw new IllegalStateException("A running daemon could reach the agent's stdin through an upload.");
        }
        try {
            return line.await(line.upload(SizedTar.of(files)), UPLOAD_PATIENCE).equals("0");
        } catch (FixproofException e) {
            rethrowUnlessOutOfMemory(e);
            return false;
        }
    }

    @Override
    public Exit run(Command command, OutputStream stdout, long stdoutLimit) {
        Capture output = new Capture(stdout, stdoutLimit);
        Set<Limit> hit = EnumSet.noneOf(Limit.class);
        Integer code = null;
        try {
            if (daemonStarted) {
                beforeCommand = line.await(status(""), Background.PATIENCE);
            }
            capture = output;
            Line.Answer ended = line.expect();
            line.send(Orders.job(command, false) + "_fp_run " + ended.nonce() + (daemonStarted ? "\n" : " alone\n"));
            boolean inTime = awaitEnd(ended.text(), output, command.timeout());
            Integer reported = inTime && ended.text().isDone() ? exitCode(Background.await(ended.text())) : null;
            // An exit code counts only once the agent has answered after it: removing a container kills commands too.
            boolean clear = !daemonStarted || reported == null;
            Status after = line.await(status(clear ? "_fp_clear; " : ""), Background.PATIENCE);
            hit.addAll(after.limitsHitSince(beforeCommand));
            beforeCommand = after;
            if (output.overflow().isDone()) {
                hit.add(Limit.OUTPUT);
            } else if (!inTime) {
                hit.add(Limit.TIME);
            } else {
                code = reported;
            }
        } catch (FixproofException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                line.send("_fp_clear\n");
            }
            rethrowUnlessOutOfMemory(e);
            hit.add(Limit.MEMORY);
        } finally {
            capture = null;
            output.release();
        }
        return new Exit(code, Collections.unmodifiableSet(hit), output.finish());
    }

    /** False at the timeout. Also ends if the command's supervisor was killed, which then reports no code. */
    private boolean awaitEnd(CompletableFuture<String> ended, Capture output, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        CompletableFuture<Object> over = CompletableFuture.anyOf(ended, output.overflow());
        CompletableFuture<?> heartbeat = CompletableFuture.completedFuture(true);
        while (true) {
            long left = deadline - System.nanoTime();
            if (Background.endsWithin(over, Duration.ofNanos(Math.min(left, HEARTBEAT.toNanos())))) {
                return true;
            }
            if (left <= HEARTBEAT.toNanos()) {
                return false;
            }
            if (heartbeat.isDone()) {
                heartbeat = status("").thenApply(status -> status.commandAlive() || over.complete(true));
            }
        }
    }

    @Override
    public Daemon start(Command command) {
        if (daemonStarted) {
            throw new IllegalStateException("A container has one daemon.");
        }
        log.clear();
        daemonStarted = true;
        Line.Answer ended = line.expect();
        line.send(Orders.job(command, true) + "_fp_start " + ended.nonce() + "\n");
        watchDaemon(ended.text());
        CompletableFuture<Integer> exit = ended.text()
                .thenCompose(text -> status("").thenApply(confirmed -> exitCode(text)))
                .handle((code, failure) -> {
                    if (failure != null) {
                        rethrowUnlessOutOfMemory(Background.fault(failure));
                    }
                    return code == null ? KILLED : code;
                });
        return new Daemon() {
            @Override
            public CompletableFuture<Integer> exit() {
                return exit;
            }

            @Override
            public String log() {
                return log.text();
            }
        };
    }

    /** Goes on for as long as the container does, since the daemon's orphans need reaping. */
    private void watchDaemon(CompletableFuture<String> ended) {
        Background.after(HEARTBEAT, () -> {
            var unused = status("").thenAccept(status -> {
                if (!status.daemonAlive()) {
                    ended.complete("");
                }
                watchDaemon(ended);
            });
        });
    }

    @Override
    public Set<Limit> limitsHit() {
        confirm(ping());
        return Set.copyOf(everHit);
    }

    /** For an engine that limits a whole cell's processes: passing this many then counts as running into the limit. */
    public void reportProcessesAbove(int most) {
        line.send("_fp_most=" + most + "\n");
    }

    /** Asks the agent for a sign of life, which {@link #confirm} waits for. */
    public CompletableFuture<?> ping() {
        return status("");
    }

    /** Throws unless the container was still there when it was pinged, or had died of its own memory use. */
    public void confirm(CompletableFuture<?> ping) {
        try {
            line.await(ping, Background.PATIENCE);
        } catch (FixproofException e) {
            rethrowUnlessOutOfMemory(e);
        }
    }

    /** Gives the container up if it has run out of memory, so that every later command reports that. */
    public boolean giveUpIfOutOfMemory() {
        if (limitsHit().contains(Limit.MEMORY)) {
            line.end(new Line.OutOfMemory());
        }
        return line.isOutOfMemory();
    }

    /** Ends every call on it. Whoever made the container removes it. */
    public void close() {
        line.end(new FixproofException(ErrorCode.CANCELLED, "The cell was closed."));
    }

    private CompletableFuture<Status> status(String first) {
        return line.status(first).thenApply(status -> {
            everHit.addAll(status.limitsHitSince(Status.NEW));
            return status;
        });
    }

    private void rethrowUnlessOutOfMemory(FixproofException fault) {
        if (fault.code() == ErrorCode.CANCELLED || !line.isOutOfMemory()) {
            throw fault;
        }
        everHit.add(Limit.MEMORY);
    }

    private static @Nullable Integer exitCode(String text) {
        try {
            return Integer.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private final class Stdout extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            Capture current = capture;
            if (current != null && length > 0) {
                current.stdout(bytes, offset, length);
            }
        }
    }

    private final class Stderr extends OutputStream {
        private static final long THROTTLE_NANOS_PER_BYTE = 200;

        private long daemonBytes;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            log.write(bytes, offset, length);
            Capture current = capture;
            if (current != null) {
                current.stderr(bytes, offset, length, !daemonStarted);
            }
            daemonBytes += daemonStarted ? length : 0;
            // A daemon that logs without end is slowed to 5 MB a second, or it would keep the engine and us busy.
            if (daemonBytes > OUTPUT_LIMIT) {
                LockSupport.parkNanos(length * THROTTLE_NANOS_PER_BYTE);
            }
        }
    }
}
