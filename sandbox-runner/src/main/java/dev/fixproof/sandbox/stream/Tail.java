package dev.fixproof.sandbox.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;

/** Keeps the last 8 KiB of what is written to it. */
public final class Tail extends OutputStream {
    private final byte[] kept = new byte[8192];
    private int size;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int taken = Math.min(length, kept.length);
        int staying = Math.min(size, kept.length - taken);
        System.arraycopy(kept, size - staying, kept, 0, staying);
        System.arraycopy(bytes, offset + length - taken, kept, staying, taken);
        size = staying + taken;
    }

    public synchronized void clear() {
        size = 0;
    }

    public synchronized String text() {
        return new String(kept, 0, size, UTF_8);
    }
}
