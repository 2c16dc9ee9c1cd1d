package dev.fixproof.sandbox.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.sandbox.stream.Attachment;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.commons.io.output.TaggedOutputStream;

/** The conversation with one agent: orders go out in turn, and each answer is known by a nonce that is used once. */
final class Line {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String name;
    private final Attachment attachment;
    private final Executor writer = Background.inOrder();
    private final Map<String, CompletableFuture<String>> expected = new ConcurrentHashMap<>();
    private final CompletableFuture<FixproofException> end = new CompletableFuture<>();

    /** An answer that is yet to come. */
    record Answer(String nonce, CompletableFuture<String> text) {}

    /** The container's memory limit ended the agent itself. That is the tenant's doing, so it becomes a value. */
    static final class OutOfMemory extends FixproofException {
        OutOfMemory() {
            super(ErrorCode.CONTAINER_LOST, "The container ran out of memory.");
        }
    }

    Line(String name, Attachment attachment) {
        this.name = name;
        this.attachment = attachment;
    }

    void listen(OutputStream stdout, OutputStream stderr) {
        Background.THREADS.execute(() -> {
            Exception cause = null;
            try {
                attachment.pump(new Markers(expected, stdout), new Markers(expected, stderr));
            } catch (IOException | RuntimeException e) {
                cause = e;
            }
            if (!end.isDone()) {
                String message = "The %s container was lost: it was removed, or the engine stopped.".formatted(name);
                end(
                        attachment.diedOfMemory()
                                ? new OutOfMemory()
                                : new FixproofException(ErrorCode.CONTAINER_LOST, message, cause));
            }
        });
    }

    Answer expect() {
        byte[] random = new byte[Markers.NONCE_LENGTH / 2];
        RANDOM.nextBytes(random);
        Answer answer = new Answer(HexFormat.of().formatHex(random), new CompletableFuture<>());
        expected.put(answer.nonce(), answer.text());
        if (end.isDone()) {
            answer.text().completeExceptionally(end.join());
        }
        return answer;
    }

    void send(String order) {
        writer.execute(() -> write(order));
    }

    /** Nothing else may be sent until the agent has taken the whole archive. */
    CompletableFuture<String> upload(SizedTar tar) {
        Answer ready = expect();
        Answer done = expect();
        writer.execute(() -> {
            write("_fp_upload " + ready.nonce() + " " + done.nonce() + " " + tar.length() + "\n");
            TaggedOutputStream stdin = new TaggedOutputStream(attachment.stdin());
            try {
                // Until then, the shell may be reading ahead.
                ready.text().join();
                tar.writeTo(stdin);
                done.text().join();
            } catch (CompletionException ended) {
                // The caller learns of it from the answer.
            } catch (IOException | UncheckedIOException e) {
                if (!stdin.isCauseOf(e)) {
                    String message = "A file of the source changed, or could not be read: " + e.getMessage();
                    end(new FixproofException(ErrorCode.INVALID_SOURCE, message, e));
                }
            } catch (RuntimeException e) {
                end(Background.fault(e));
            }
        });
        return done.text();
    }

    /** Runs {@code first}, then asks for the status. All output written before has been passed on by the answer. */
    CompletableFuture<Status> status(String first) {
        Answer onStdout = expect();
        Answer onStderr = expect();
        send(first + "_fp_status " + onStdout.nonce() + " " + onStderr.nonce() + "\n");
        return onStdout.text().thenCombine(onStderr.text(), (line, nothing) -> Status.parse(line));
    }

    /** Waits for an answer that only a broken container would withhold. */
    <T> T await(CompletableFuture<T> answer, Duration patience) {
        if (!Background.endsWithin(answer, patience)) {
            end(new FixproofException(ErrorCode.CONTAINER_LOST, "The %s container stopped answering.".formatted(name)));
        }
        return Background.await(answer);
    }

    void end(FixproofException why) {
        end.complete(why);
        expected.values().forEach(answer -> answer.completeExceptionally(end.join()));
    }

    boolean isOutOfMemory() {
        return end.isDone() && end.join() instanceof OutOfMemory;
    }

    private void write(String order) {
        try {
            attachment.stdin().write(order.getBytes(UTF_8));
            attachment.stdin().flush();
        } catch (IOException e) {
            // The reader finds the stream ended too, and learns why.
        }
    }
}
