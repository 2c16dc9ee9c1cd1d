package dev.fixproof.core.patch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** Git's binary patch: the new content, or a delta from the old, deflated and written in base 85. */
final class BinaryPatch {
    private static final String DIGITS =
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
    private static final String LENGTHS = DIGITS.substring(10, 62);
    private static final Pattern BLOCK = Pattern.compile("(literal|delta) (\\d{1,18})");

    private final int patchLine;
    private final boolean delta;
    private final long size;
    private final byte[] deflated;

    private BinaryPatch(int patchLine, boolean delta, long size, byte[] deflated) {
        this.patchLine = patchLine;
        this.delta = delta;
        this.size = size;
        this.deflated = deflated;
    }

    /** Reads from the line "GIT binary patch" to the end of the second block, which undoes the first. */
    static BinaryPatch read(Cursor cursor) {
        cursor.skip(1);
        BinaryPatch forward = readBlock(cursor);
        if (cursor.line(0).isEmpty() && BLOCK.matcher(cursor.line(1)).matches()) {
            cursor.skip(1);
            readBlock(cursor);
        }
        return forward;
    }

    private static BinaryPatch readBlock(Cursor cursor) {
        int patchLine = cursor.number();
        Matcher block = BLOCK.matcher(cursor.line(0));
        if (!block.matches()) {
            throw damaged(patchLine);
        }
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        cursor.skip(1);
        while (decode(cursor.line(0), data)) {
            cursor.skip(1);
        }
        return new BinaryPatch(
                patchLine, block.group(1).equals("delta"), Long.parseLong(block.group(2)), data.toByteArray());
    }

    private static boolean decode(String line, ByteArrayOutputStream data) {
        int length = line.isEmpty() ? 0 : LENGTHS.indexOf(line.charAt(0)) + 1;
        int groups = (length + 3) / 4;
        if (length == 0 || line.length() != 1 + groups * 5) {
            return false;
        }
        ByteBuffer bytes = ByteBuffer.allocate(groups * 4);
        for (int group = 0; group < groups; group++) {
            int value = 0;
            for (int i = 1; i <= 5; i++) {
                int digit = DIGITS.indexOf(line.charAt(group * 5 + i));
                if (digit < 0) {
                    return false;
                }
                value = value * 85 + digit;
            }
            bytes.putInt(value);
        }
        data.write(bytes.array(), 0, length);
        return true;
    }

    static void writeLiteral(byte[] content, StringBuilder out) {
        out.append("literal ").append(content.length).append('\n');
        try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(content))) {
            byte[] all = in.readAllBytes();
            for (int start = 0; start < all.length; start += LENGTHS.length()) {
                int length = Math.min(LENGTHS.length(), all.length - start);
                out.append(LENGTHS.charAt(length - 1));
                ByteBuffer groups = ByteBuffer.wrap(Arrays.copyOfRange(all, start, start + (length + 3) / 4 * 4));
                while (groups.hasRemaining()) {
                    long value = Integer.toUnsignedLong(groups.getInt());
                    for (long unit = 85L * 85 * 85 * 85; unit > 0; unit /= 85) {
                        out.append(DIGITS.charAt((int) (value / unit % 85)));
                    }
                }
                out.append('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.append('\n');
    }

    byte[] apply(byte[] old, Ledger ledger) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            byte[] data = in.readNBytes(allowed(size, ledger));
            if (data.length != size || in.read() >= 0) {
                throw damaged(patchLine);
            }
            return delta ? applyDelta(old, ByteBuffer.wrap(data), ledger) : data;
        } catch (IOException | BufferUnderflowException e) {
            throw damaged(patchLine);
        }
    }

    private byte[] applyDelta(byte[] old, ByteBuffer orders, Ledger ledger) {
        if (readSize(orders) != old.length) {
            throw damaged(patchLine);
        }
        ByteBuffer result = ByteBuffer.allocate(allowed(readSize(orders), ledger));
        while (orders.hasRemaining()) {
            int order = orders.get() & 0xff;
            if (order >= 0x80) {
                long from = readPacked(orders, order & 0xf);
                long stated = readPacked(orders, (order >> 4) & 0x7);
                int length = stated == 0 ? 0x10000 : (int) stated;
                if (from + length > old.length || length > result.remaining()) {
                    throw damaged(patchLine);
                }
                result.put(old, (int) from, length);
            } else if (order == 0 || order > result.remaining()) {
                throw damaged(patchLine);
            } else {
                byte[] inserted = new byte[order];
                orders.get(inserted);
                result.put(inserted);
            }
        }
        return result.array();
    }

    private int allowed(long bytes, Ledger ledger) {
        if (bytes < 0 || bytes > Ledger.MAX_FILE_BYTES) {
            throw Refusal.atLine(
                    patchLine, "the file would be larger than %d MiB.".formatted(Ledger.MAX_FILE_BYTES >> 20));
        }
        ledger.work(bytes);
        return (int) bytes;
    }

    /** Seven bits to a byte, lowest first. */
    private static long readSize(ByteBuffer orders) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = orders.get();
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** Each bit of {@code present} says that one byte of the number is written; the others are zero. */
    private static long readPacked(ByteBuffer orders, int present) {
        long value = 0;
        for (int i = 0; i < 4; i++) {
            if ((present & (1 << i)) != 0) {
                value |= (orders.get() & 0xffL) << (8 * i);
            }
        }
        return value;
    }

    private static Refusal damaged(int patchLine) {
        return Refusal.atLine(patchLine, "the binary patch is damaged.");
    }
}
