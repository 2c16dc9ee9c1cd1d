package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Trees from and to archives: tar.gz, tar and zip. */
public final class Archives {
    private static final int BLOCK = 512;
    private static final int BUFFER = 1 << 16;

    /** The tar library holds an entry's long name and attributes in memory, however large they claim to be. */
    private static final int MAX_HEADER_BYTES = 1 << 18;

    /** How large an archive may be as it is sent, as it is unpacked, and in files and folders. */
    public record Limits(long packedBytes, long unpackedBytes, int entries) {
        public static final Limits DEFAULT = new Limits(512L << 20, 2048L << 20, 200_000);

        FixproofException tooLargePacked() {
            return tooLarge("is larger than %d MiB".formatted(packedBytes >> 20));
        }

        FixproofException tooLargeUnpacked() {
            return tooLarge("unpacks to more than %d MiB".formatted(unpackedBytes >> 20));
        }

        FixproofException tooManyEntries() {
            return tooLarge("has more than %d entries, or too long a list of them".formatted(entries));
        }

        private static FixproofException tooLarge(String how) {
            return new FixproofException(
                    ErrorCode.TOO_LARGE, "The archive " + how + ". Leave out build output and installed packages.");
        }
    }

    private Archives() {}

    public static Tree read(InputStream in) {
        return read(in, Limits.DEFAULT);
    }

    /**
     * Unpacks an archive, and leaves {@code in} open. A lone top folder is taken for a wrapper and dropped, unless the
     * archive has an entry for its own root, as those of {@code tar -C folder .} and of {@link #write} have.
     */
    public static Tree read(InputStream in, Limits limits) {
        return readAround(in, limits, null);
    }

    /** As {@link #read}, but a lone top folder stays if the path of a file that should be there leads through it. */
    public static Tree readAround(InputStream in, Limits limits, @Nullable String knownFile) {
        return read(in, limits, new Unpacking(limits, false, knownFile));
    }

    /** For a tree that only ever goes into a container, where a link may lead anywhere. Never write it to a folder. */
    public static Tree readForCells(InputStream in, Limits limits) {
        return read(in, limits, new Unpacking(limits, true, null));
    }

    private static Tree read(InputStream in, Limits limits, Unpacking unpacking) {
        boolean done = false;
        try {
            InputStream packed =
                    new BufferedInputStream(new Metered(in, limits.packedBytes(), limits::tooLargePacked), BUFFER);
            byte[] start = peek(packed);
            if (ZipArchiveInputStream.matches(start, start.length)) {
                Zip.read(packed, unpacking, limits);
            } else if (GzipCompressorInputStream.matches(start, start.length)) {
                InputStream tar = GzipCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .get();
                readTar(new BufferedInputStream(tar, BUFFER), unpacking, limits);
            } else {
                readTar(packed, unpacking, limits);
            }
            Tree tree = unpacking.finish();
            done = true;
            return tree;
        } catch (IOException | IllegalArgumentException e) {
            throw new FixproofException(
                    ErrorCode.INVALID_ARCHIVE,
                    "Cannot read the archive: it is damaged or cut short (%s).".formatted(e.getMessage()),
                    e);
        } finally {
            if (!done) {
                unpacking.discard();
            }
        }
    }

    /** Writes a tar.gz that {@link #read} turns into the same tree, and leaves {@code out} open. */
    public static void write(Tree tree, OutputStream out) throws IOException {
        try (OutputStream gzip =
                new BufferedOutputStream(new GZIPOutputStream(CloseShieldOutputStream.wrap(out), BUFFER), BUFFER)) {
            Tar.writeWithRoot(tree, gzip);
        }
    }

    private static byte[] peek(InputStream in) throws IOException {
        in.mark(BLOCK);
        byte[] start = in.readNBytes(BLOCK);
        in.reset();
        return start;
    }

    private static void readTar(InputStream in, Unpacking unpacking, Limits limits) throws IOException {
        byte[] start = peek(in);
        if (!TarArchiveInputStream.matches(start, start.length)) {
            throw Unpacking.invalid("it is empty, or not a tar.gz, tar or zip file");
        }
        long headers = 4L * BLOCK * limits.entries();
        Metered metered = new Metered(in, limits.unpackedBytes() + headers, limits::tooLargeUnpacked);
        TarArchiveInputStream tar = new TarArchiveInputStream(metered, UTF_8.name());
        while (true) {
            long before = metered.count;
            metered.headerEnd = before + MAX_HEADER_BYTES;
            TarArchiveEntry entry = tar.getNextEntry();
            metered.headerEnd = Long.MAX_VALUE;
            if (entry == null) {
                if (metered.count - before < BLOCK || metered.count % BLOCK != 0) {
                    throw new IOException("its end mark is missing");
                }
                // Reading on to the end is what checks the gzip checksum.
                metered.transferTo(OutputStream.nullOutputStream());
                return;
            }
            addEntry(entry, tar, unpacking);
        }
    }

    private static void addEntry(TarArchiveEntry entry, InputStream content, Unpacking unpacking) throws IOException {
        String name = entry.getName();
        if (!entry.isCheckSumOK()) {
            throw new IOException("an entry's checksum is wrong");
        } else if (entry.isSymbolicLink()) {
            unpacking.add(
                    name,
                    Kind.LINK,
                    new ByteArrayInputStream(entry.getLinkName().getBytes(UTF_8)));
        } else if (entry.isLink()) {
            unpacking.addCopy(name, entry.getLinkName());
        } else if (entry.isDirectory()) {
            unpacking.add(name, Kind.DIRECTORY, InputStream.nullInputStream());
        } else if (entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()) {
            throw Unpacking.invalid("'%.200s' is a device or a pipe; leave it out".formatted(name));
        } else {
            unpacking.add(name, Kind.ofMode(entry.getMode()), content);
        }
    }

    private static final class Metered extends InputStream {
        private final InputStream in;
        private final long limit;
        private final Supplier<FixproofException> refusal;
        long count;
        long headerEnd = Long.MAX_VALUE;

        Metered(InputStream in, long limit, Supplier<FixproofException> refusal) {
            this.in = in;
            this.limit = limit;
            this.refusal = refusal;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            count += Math.max(read, 0);
            if (count > limit) {
                throw refusal.get();
            } else if (count > headerEnd) {
                throw Unpacking.invalid("an entry's header is larger than %d KiB".formatted(MAX_HEADER_BYTES >> 10));
            }
            return read;
        }
    }
}
