package dev.fixproof.core.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** Text in this package holds one character for each byte, so that bytes of any encoding come through unchanged. */
final class Text {
    static final String BOM = fromUnicode("\uFEFF");
    static final int MAX_LINES = 2_000_000;

    private Text() {}

    static String of(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static String fromUnicode(String unicode) {
        return of(unicode.getBytes(UTF_8));
    }

    static String toUnicode(String text) {
        return new String(bytes(text), UTF_8);
    }

    /** The start of a line, for a message. */
    static String quote(String line) {
        String shown = toUnicode(bare(line));
        return "'" + (shown.length() > 120 ? shown.substring(0, 120) + "..." : shown) + "'";
    }

    static boolean hasTooManyLines(String text) {
        return text.length() > MAX_LINES && text.chars().filter(c -> c == '\n').count() > MAX_LINES;
    }

    /** Each line with its ending. Only the last can lack one. */
    static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int feed = text.indexOf('\n', start);
            int end = feed < 0 ? text.length() : feed + 1;
            lines.add(text.substring(start, end));
            start = end;
        }
        return lines;
    }

    static String bare(String line) {
        return line.substring(0, bareLength(line));
    }

    static boolean sameButForEnding(String one, String other) {
        int length = bareLength(one);
        return length == bareLength(other) && one.regionMatches(0, other, 0, length);
    }

    private static int bareLength(String line) {
        int end = line.length();
        while (end > 0 && (line.charAt(end - 1) == '\n' || line.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }
}
