package dev.fixproof.api.blob;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.problem.Input;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.UUID;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Service;
import org.springframework.util.unit.DataSize;

/** Stores folders of files as blobs, and keeps the recently used ones unpacked. It checks no permission. */
@Service
public class Trees {
    /** An unpacked tree lies in temporary files, with its list of entries in memory. */
    private static final long CACHED_KILOBYTES = 1 << 20;

    /** Every stored tree passed the limits of its day, which may since have been lowered. */
    private static final Archives.Limits STORED = new Archives.Limits(1L << 40, 1L << 40, 100_000_000);

    /**
     * A stored tree.
     *
     * @param bytes its size, unpacked
     */
    public record Stored(String digest, long files, long bytes) {}

    private record Key(UUID tenant, String digest) {}

    private final Cache<Key, Tree> unpacked = Caffeine.newBuilder()
            .maximumWeight(CACHED_KILOBYTES)
            .<Key, Tree>weigher((key, tree) -> (int) Math.min(CACHED_KILOBYTES, tree.bytesOnDisk() >> 10))
            .expireAfterAccess(Duration.ofMinutes(30))
            .build();
    private final Blobs blobs;

    Trees(Blobs blobs) {
        this.blobs = blobs;
    }

    /** Unpacks an upload as it streams. */
    public static Tree read(HttpServletRequest upload, Archives.Limits limits) throws IOException {
        return Archives.read(body(upload, limits), limits);
    }

    /** An upload's bytes, refused before they are read if they are declared to be too many. */
    public static InputStream body(HttpServletRequest upload, Archives.Limits limits) throws IOException {
        if (upload.getContentLengthLong() > limits.packedBytes()) {
            throw Input.tooLarge("The archive", DataSize.ofBytes(limits.packedBytes()));
        }
        return upload.getInputStream();
    }

    public static void send(Tree tree, String name, HttpServletResponse response) throws IOException {
        response.setContentType("application/gzip");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + name + ".tar.gz");
        Archives.write(tree, response.getOutputStream());
    }

    /** Call it outside a transaction: packing a large tree takes seconds. */
    public Stored store(UUID tenant, Tree tree) {
        String digest = tree.digest();
        if (!blobs.renew(tenant, digest)) {
            try {
                pack(tenant, tree);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        unpacked.put(new Key(tenant, digest), tree);
        Collection<TreeFile> entries = tree.files().values();
        return new Stored(
                digest,
                entries.stream().filter(TreeFile::isFile).count(),
                entries.stream().mapToLong(TreeFile::size).sum());
    }

    /** Call it outside a transaction, as {@link #store}. */
    public Tree load(UUID tenant, String digest) {
        return unpacked.get(new Key(tenant, digest), key -> Archives.read(blobs.open(tenant, digest), STORED));
    }

    private void pack(UUID tenant, Tree tree) throws IOException {
        Path file = Files.createTempFile("fixproof-", ".tar.gz");
        try {
            try (OutputStream out = Files.newOutputStream(file)) {
                Archives.write(tree, out);
            }
            blobs.put(tenant, tree.digest(), file);
        } finally {
            Files.delete(file);
        }
    }
}
