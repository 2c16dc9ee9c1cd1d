package dev.fixproof.core.report;

import dev.fixproof.core.fault.FixproofException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses on a second thread while the caller's stores or prints, and stays only a few megabytes ahead. */
final class ReadAhead {
    private static final int CHUNK_CHARS = 256 << 10;
    private static final int CHUNKS = 12;
    private static final int CHARS_OF_NAMES = 500;

    private final BlockingQueue<List<Alert>> chunks = new ArrayBlockingQueue<>(CHUNKS);
    private List<Alert> filling = new ArrayList<>();
    private int chars;
    private volatile @Nullable Throwable failure;

    private ReadAhead() {}

    static void run(Consumer<Consumer<Alert>> source, Consumer<Alert> alerts) {
        ReadAhead ahead = new ReadAhead();
        Thread parser = new Thread(() -> ahead.fill(source), "report-parser");
        parser.setDaemon(true);
        parser.start();
        try {
            for (List<Alert> chunk = ahead.chunks.take(); !chunk.isEmpty(); chunk = ahead.chunks.take()) {
                chunk.forEach(alerts);
            }
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } finally {
            parser.interrupt();
        }
        if (ahead.failure != null) {
            throw new IllegalStateException("A report that had been checked could not be read again.", ahead.failure);
        }
    }

    private void fill(Consumer<Consumer<Alert>> source) {
        try {
            source.accept(this::add);
            if (!filling.isEmpty()) {
                handOver();
            }
        } catch (RuntimeException | Error e) {
            // Without this, the caller would take the alerts so far for the whole scan.
            failure = e;
        }
        try {
            chunks.put(List.of());
        } catch (InterruptedException callerLeft) {
            Thread.currentThread().interrupt();
        }
    }

    private void add(Alert alert) {
        filling.add(alert);
        chars += CHARS_OF_NAMES
                + length(alert.path())
                + length(alert.message())
                + length(alert.snippet())
                + length(alert.request());
        if (chars >= CHUNK_CHARS) {
            handOver();
        }
    }

    private void handOver() {
        try {
            chunks.put(filling);
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        }
        filling = new ArrayList<>();
        chars = 0;
    }

    private static int length(@Nullable Object value) {
        return value == null ? 0 : value.toString().length();
    }
}
