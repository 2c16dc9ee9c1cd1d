package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the end of a log. */
public final class Tail extends OutputStream {
    private static final int KEPT = 8 << 10;
    private static final int LINE = 200;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    public static String lastLine(String log) {
        String text = log.strip();
        return text.substring(Math.max(text.lastIndexOf('\n') + 1, text.length() - LINE));
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] more, int offset, int length) {
        bytes.write(more, offset, length);
        if (bytes.size() > 4 * KEPT) {
            byte[] all = bytes.toByteArray();
            bytes.reset();
            bytes.write(all, all.length - KEPT, KEPT);
        }
    }

    public synchronized String followedBy(String stderr) {
        String stdout = bytes.toString(UTF_8);
        return stdout.substring(Math.max(0, stdout.length() - KEPT)) + stderr;
    }
}
