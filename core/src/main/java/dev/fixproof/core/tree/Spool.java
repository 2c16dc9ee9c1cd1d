package dev.fixproof.core.tree;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The content of an unpacked archive: on the heap while it is small, otherwise in a file with no name, whose room
 * comes back when the tree is collected or the process ends.
 *
 * <p>It is no FileChannel, because one reader's interrupt would close that for every other.
 */
final class Spool {
    private static final int HEAP_BYTES = 1 << 20;

    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private byte[] tail = new byte[0];
    private long written;
    private @Nullable RandomAccessFile file;

    static RandomAccessFile namelessFile() {
        try {
            Path path = Files.createTempFile("fixproof-", ".spool");
            try {
                return new RandomAccessFile(path.toFile(), "rw");
            } finally {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized long size() {
        return written + pending.size();
    }

    /** A full disk is unchecked, so that it is never taken for a damaged archive. */
    synchronized void append(byte[] bytes, int length) {
        pending.write(bytes, 0, length);
        if (pending.size() >= HEAP_BYTES) {
            if (file == null) {
                file = namelessFile();
            }
            try {
                file.seek(written);
                file.write(pending.toByteArray());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            written += pending.size();
            pending.reset();
        }
    }

    /** Ends the writing. Slices may be opened from here on. */
    synchronized void seal() {
        tail = pending.toByteArray();
    }

    synchronized void discard() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    TreeFile.Content slice(long start, long size) {
        return () -> new Slice(start, start + size);
    }

    private synchronized int readAt(long position, byte[] into, int offset, int length) throws IOException {
        if (file == null || position >= written) {
            return new ByteArrayInputStream(tail, (int) (position - written), length).read(into, offset, length);
        }
        file.seek(position);
        return file.read(into, offset, length);
    }

    private final class Slice extends InputStream {
        private final long end;
        private long position;

        Slice(long start, long end) {
            this.position = start;
            this.end = end;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length == 0 || position == end) {
                return length == 0 ? 0 : -1;
            }
            int count = readAt(position, into, offset, (int) Math.min(length, end - position));
            position += count;
            return count;
        }
    }
}
