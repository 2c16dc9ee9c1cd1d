package dev.fixproof.core.tree;

import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Reads a zip by way of a file, since only the directory at its end tells links and executables from plain files. */
final class Zip {
    private Zip() {}

    static void read(InputStream in, Unpacking unpacking, Archives.Limits limits) throws IOException {
        try (RandomAccessFile file = Spool.namelessFile()) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                try {
                    file.write(buffer, 0, count);
                } catch (IOException fullDisk) {
                    throw new UncheckedIOException(fullDisk);
                }
            }
            Rationed channel = new Rationed(file.getChannel(), limits);
            try (ZipFile zip = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get()) {
                channel.ration = Long.MAX_VALUE;
                for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                    add(zip, entry, unpacking);
                }
            }
        }
    }

    private static void add(ZipFile zip, ZipArchiveEntry entry, Unpacking unpacking) throws IOException {
        boolean plain = entry.getMethod() == ZipArchiveEntry.STORED || entry.getMethod() == ZipArchiveEntry.DEFLATED;
        if (!plain || !zip.canReadEntryData(entry)) {
            throw Unpacking.invalid(
                    "'%.200s' is encrypted, or packed with a method other than deflate".formatted(entry.getName()));
        }
        if (entry.isDirectory()) {
            unpacking.add(entry.getName(), Kind.DIRECTORY, InputStream.nullInputStream());
            return;
        }
        try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            Kind kind = entry.isUnixSymlink() ? Kind.LINK : Kind.ofMode(entry.getUnixMode());
            unpacking.add(entry.getName(), kind, content);
            if (content.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("an entry's checksum is wrong");
            }
        }
    }

    /** The library loads the whole directory before it shows an entry, so the reading itself has to be bounded. */
    private static final class Rationed implements SeekableByteChannel {
        /** An entry is at least three reads, and its objects weigh far more than its bytes. */
        private static final int COST_OF_A_READ = 64;

        private static final int COST_OF_AN_ENTRY = 512;

        private final SeekableByteChannel channel;
        private final Archives.Limits limits;
        long ration;

        Rationed(SeekableByteChannel channel, Archives.Limits limits) {
            this.channel = channel;
            this.limits = limits;
            this.ration = (8L << 20) + (long) COST_OF_AN_ENTRY * limits.entries();
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            int count = channel.read(into);
            ration -= COST_OF_A_READ + count;
            if (ration < 0) {
                throw limits.tooManyEntries();
            }
            return count;
        }

        @Override
        public long position() throws IOException {
            return channel.position();
        }

        @Override
        public SeekableByteChannel position(long position) throws IOException {
            channel.position(position);
            return this;
        }

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        @Override
        public int write(ByteBuffer from) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long size) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
