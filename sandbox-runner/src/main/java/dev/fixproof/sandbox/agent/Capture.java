package dev.fixproof.sandbox.agent;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.sandbox.stream.Tail;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The output of one command, held to {@link Container#OUTPUT_LIMIT}. */
final class Capture {
    private final CompletableFuture<Boolean> overflow = new CompletableFuture<>();
    private final Tail stderr = new Tail();
    private final long stdoutLimit;
    private OutputStream stdout;
    private long stdoutBytes;
    private long stderrBytes;
    private @Nullable Exception failure;

    Capture(OutputStream stdout, long stdoutLimit) {
        this.stdoutLimit = stdoutLimit;
        this.stdout = stdout;
    }

    CompletableFuture<Boolean> overflow() {
        return overflow;
    }

    synchronized void stdout(byte[] bytes, int offset, int length) {
        long room = stdoutLimit - stdoutBytes;
        stdoutBytes += length;
        try {
            if (room > 0) {
                stdout.write(bytes, offset, (int) Math.min(room, length));
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
            release();
        }
        if (length > room) {
            overflow.complete(true);
        }
    }

    /** A daemon shares the stream, and what it writes must not count against a command. */
    synchronized void stderr(byte[] bytes, int offset, int length, boolean counts) {
        stderr.write(bytes, offset, length);
        stderrBytes += length;
        if (counts && stderrBytes > Container.OUTPUT_LIMIT) {
            overflow.complete(true);
        }
    }

    /** After this, the caller's stream is never touched. */
    synchronized void release() {
        stdout = OutputStream.nullOutputStream();
    }

    /** Throws if any output was lost on its way to the caller. */
    synchronized String finish() {
        if (failure != null) {
            throw new FixproofException(ErrorCode.INTERNAL, "A command's output could not be read.", failure);
        }
        return stderr.text();
    }
}
