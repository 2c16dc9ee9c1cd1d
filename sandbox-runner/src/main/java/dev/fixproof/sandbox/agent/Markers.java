package dev.fixproof.sandbox.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Takes the agent's answers out of a stream that tenant code writes to as well, and passes the rest on unchanged. */
final class Markers extends OutputStream {
    static final int NONCE_LENGTH = 32;

    private static final byte START = 0x1e;
    private static final int NONCE_END = 1 + NONCE_LENGTH;

    private final Map<String, CompletableFuture<String>> expected;
    private final OutputStream rest;

    /** What may yet turn out to be a marker. */
    private final byte[] held = new byte[1024];

    private int heldLength;

    /** The map, by nonce, must be a {@link ConcurrentHashMap} or the like. An answer is removed as it is given. */
    Markers(Map<String, CompletableFuture<String>> expected, OutputStream rest) {
        this.expected = expected;
        this.rest = rest;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        int plain = offset;
        for (int at = offset; at < end; at++) {
            if (heldLength > 0 && hold(bytes[at])) {
                plain = at + 1;
            } else if (bytes[at] == START && (at + 1 == end || isHex(bytes[at + 1]))) {
                rest.write(bytes, plain, at - plain);
                held[heldLength++] = START;
                plain = at + 1;
            }
        }
        rest.write(bytes, plain, end - plain);
    }

    /** False if the byte shows that what is held is no marker. */
    private boolean hold(byte next) throws IOException {
        boolean fits = heldLength < NONCE_END
                ? isHex(next)
                : heldLength == NONCE_END ? next == ' ' && expected.containsKey(nonce()) : heldLength < held.length;
        if (!fits) {
            rest.write(held, 0, heldLength);
            heldLength = 0;
        } else if (next == '\n') {
            CompletableFuture<String> answer = expected.remove(nonce());
            if (answer != null) {
                answer.complete(new String(held, NONCE_END + 1, heldLength - NONCE_END - 1, ISO_8859_1));
            }
            heldLength = 0;
        } else {
            held[heldLength++] = next;
        }
        return fits;
    }

    private String nonce() {
        return new String(held, 1, NONCE_LENGTH, ISO_8859_1);
    }

    private static boolean isHex(byte value) {
        return (value >= '0' && value <= '9') || (value >= 'a' && value <= 'f');
    }
}
