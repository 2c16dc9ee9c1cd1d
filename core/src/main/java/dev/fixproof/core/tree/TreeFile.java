package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** One entry of a {@link Tree}. Its content is read on demand, so a large tree costs little memory. */
public final class TreeFile {
    private final Kind kind;
    private final long size;
    private final Content content;
    private volatile @Nullable String sha256;

    /** A link's content is its target. Only empty directories need an entry. */
    public enum Kind {
        REGULAR,
        EXECUTABLE,
        LINK,
        DIRECTORY;

        /** The kind of a file with these permission bits. As in git, only its owner's execute bit counts. */
        public static Kind ofMode(int mode) {
            return (mode & 0100) == 0 ? REGULAR : EXECUTABLE;
        }
    }

    /** Opens the entry's bytes from their start, any number of times and from any thread. */
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }

    public TreeFile(Kind kind, long size, Content content) {
        this.kind = kind;
        this.size = size;
        this.content = content;
    }

    public static TreeFile of(Kind kind, byte[] bytes) {
        return new TreeFile(kind, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    public static TreeFile of(String text) {
        return of(Kind.REGULAR, text.getBytes(UTF_8));
    }

    public Kind kind() {
        return kind;
    }

    public long size() {
        return size;
    }

    public Content content() {
        return content;
    }

    /** In hex. Remembered, so that a patched tree's digest costs only the files that the patch changed. */
    public String sha256() {
        String known = sha256;
        if (known == null) {
            try (InputStream in = content.open()) {
                sha256 = known = DigestUtils.sha256Hex(in);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return known;
    }

    public boolean isFile() {
        return kind == Kind.REGULAR || kind == Kind.EXECUTABLE;
    }

    public byte[] bytes() {
        try (InputStream in = content.open()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }
}
