package dev.fixproof.core.report;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A report's JSON, which can be walked many times. A large one waits in a file that no crash leaves behind. */
final class Document implements AutoCloseable {
    private static final int IN_MEMORY = 1 << 20;
    private static final long MAX_RETAINED = 64L << 20;
    private static final int OVERHEAD_PER_VALUE = 100;
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};

    private final byte[] bytes;
    private final @Nullable FileChannel file;
    private long retained;
    private boolean enveloped;

    private Document(byte[] bytes, @Nullable FileChannel file) {
        this.bytes = bytes;
        this.file = file;
    }

    static Document spool(InputStream raw) {
        try {
            PushbackInputStream peeked = new PushbackInputStream(raw, GZIP_MAGIC.length);
            byte[] magic = peeked.readNBytes(GZIP_MAGIC.length);
            peeked.unread(magic);
            InputStream in = Arrays.equals(magic, GZIP_MAGIC) ? new GZIPInputStream(peeked, 1 << 16) : peeked;
            byte[] head = in.readNBytes(IN_MEMORY);
            return head.length < IN_MEMORY ? new Document(head, null) : new Document(new byte[0], toFile(head, in));
        } catch (ZipException | EOFException e) {
            throw new FixproofException(
                    ErrorCode.INVALID_REPORT, "The report is damaged or cut short: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FileChannel toFile(byte[] buffer, InputStream rest) throws IOException {
        FileChannel file = FileChannel.open(Files.createTempFile("fixproof-", ".report"), READ, WRITE, DELETE_ON_CLOSE);
        try {
            OutputStream out = Channels.newOutputStream(file);
            for (int n = buffer.length; n > 0; n = rest.readNBytes(buffer, 0, buffer.length)) {
                if (file.position() + n > Reports.MAX_BYTES) {
                    throw tooLarge("is over %d MB unzipped".formatted(Reports.MAX_BYTES >> 20));
                }
                out.write(buffer, 0, n);
            }
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    static FixproofException tooLarge(String how) {
        return new FixproofException(
                ErrorCode.TOO_LARGE, "The report %s. Scan in parts, and give each its own category.".formatted(how));
    }

    long size() {
        try {
            return file == null ? bytes.length : file.size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes every later walk start inside the {@code data} of a webhook's envelope. */
    void openEnvelope() {
        enveloped = true;
    }

    Walk walk() {
        try {
            return new Walk(
                    file == null ? new ByteArrayInputStream(bytes) : Channels.newInputStream(file.position(0)),
                    enveloped);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Accounts for a value that a reader keeps in memory, by the length of its text. */
    <T> T retain(T value) {
        retained += OVERHEAD_PER_VALUE + String.valueOf(value).length();
        if (retained > MAX_RETAINED) {
            throw tooLarge("has over %d MB of rules, targets and packages".formatted(MAX_RETAINED >> 20));
        }
        return value;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
