package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * A response's body or a script's stdout.
 *
 * @param bytes what was kept, one char a byte, so that binary answers compare exactly
 * @param complete false if only the start was kept
 * @param checksum of all of it
 */
public record Body(String bytes, boolean complete, long size, long checksum) {
    public static final Body EMPTY = new Body("", 0, 0);

    Body(String bytes, long size, long checksum) {
        this(bytes, bytes.length() == size, size, checksum);
    }

    public static Body of(String text) {
        Capture capture = new Capture(List.of());
        byte[] bytes = text.getBytes(UTF_8);
        capture.write(bytes, 0, bytes.length);
        return capture.finish();
    }

    public String text() {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    public Body cutTo(int length) {
        return bytes.length() <= length ? this : new Body(bytes.substring(0, length), false, size, checksum);
    }

    Body masked(Flag flag) {
        return new Body(flag.mask(bytes), complete, size, checksum);
    }
}
