package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.sandbox.stream.Attachment;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ContainerResource;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;

/** The standard streams of a command in a Pod, over one WebSocket. */
final class ExecStream implements Attachment, AutoCloseable {
    private final Sink out = new Sink();
    private final Sink err = new Sink();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final BooleanSupplier diedOfMemory;
    private final ExecWatch watch;

    ExecStream(ContainerResource container, List<String> command, BooleanSupplier diedOfMemory) {
        this.diedOfMemory = diedOfMemory;
        this.watch = container
                .redirectingInput()
                .writingOutput(out)
                .writingError(err)
                .exec(command.toArray(String[]::new));
        var unused = watch.exitCode().whenComplete((code, failure) -> {
            if (failure == null) {
                ended.complete(true);
            } else {
                ended.completeExceptionally(failure);
            }
        });
    }

    @Override
    public OutputStream stdin() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                try {
                    input().write(bytes, offset, length);
                } catch (KubernetesClientException | IllegalStateException e) {
                    throw new IOException(e);
                }
            }

            @Override
            public void flush() throws IOException {
                try {
                    input().flush();
                } catch (KubernetesClientException | IllegalStateException e) {
                    throw new IOException(e);
                }
            }
        };
    }

    /** The client logs an error for each write to a closed stream. */
    private OutputStream input() throws IOException {
        if (ended.isDone()) {
            throw new IOException("The stream has ended.");
        }
        return watch.getInput();
    }

    @Override
    public void pump(OutputStream stdout, OutputStream stderr) throws IOException {
        out.target.complete(stdout);
        err.target.complete(stderr);
        try {
            ended.join();
        } catch (CompletionException e) {
            throw new IOException(e.getCause());
        }
    }

    @Override
    public boolean diedOfMemory() {
        return diedOfMemory.getAsBoolean();
    }

    @Override
    public void close() {
        ended.complete(true);
        out.target.complete(OutputStream.nullOutputStream());
        err.target.complete(OutputStream.nullOutputStream());
        watch.close();
    }

    /** Holds the stream up until it is pumped. The client would only log a write that fails, and carry on. */
    private final class Sink extends OutputStream {
        final CompletableFuture<OutputStream> target = new CompletableFuture<>();

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                if (!ended.isDone()) {
                    target.join().write(bytes, offset, length);
                }
            } catch (IOException | RuntimeException e) {
                ended.completeExceptionally(e);
            }
        }
    }
}
