package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Takes in a body or a stdout of any length: searches all of it, and keeps its start. */
final class Capture extends OutputStream {
    static final int WINDOW = 4 << 20;
    private static final int OVERLAP = 64 << 10;

    private final List<Search> searches;
    private final Charset charset;
    private final ByteArrayOutputStream window = new ByteArrayOutputStream();
    private final CRC32 crc = new CRC32();
    private final CRC32C castagnoli = new CRC32C();
    private boolean first = true;
    private String start = "";
    private long size;

    Capture(List<Search> searches, Charset charset) {
        this.searches = searches;
        this.charset = charset;
    }

    Capture(List<Search> searches) {
        this(searches, UTF_8);
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        size += length;
        crc.update(bytes, offset, length);
        castagnoli.update(bytes, offset, length);
        window.write(bytes, offset, length);
        if (window.size() > WINDOW) {
            scan(false);
            byte[] scanned = window.toByteArray();
            window.reset();
            // An even cut keeps UTF-16 aligned.
            int cut = (scanned.length - OVERLAP) & ~1;
            window.write(scanned, cut, scanned.length - cut);
        }
    }

    synchronized Body finish() {
        scan(true);
        return new Body(start, size, (crc.getValue() << 32) | castagnoli.getValue());
    }

    private void scan(boolean last) {
        if (first) {
            start = window.toString(ISO_8859_1);
        }
        if (!searches.isEmpty()) {
            Search.Window text = new Search.Window(window.toString(charset), first, last);
            searches.forEach(search -> search.scan(text));
        }
        first = false;
    }
}
