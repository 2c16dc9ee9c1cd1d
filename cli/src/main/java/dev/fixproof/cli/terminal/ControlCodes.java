package dev.fixproof.cli.terminal;

import java.util.HexFormat;

/** Makes text harmless to a terminal. The escapes are JSON's, so escaped JSON still means the same. */
public final class ControlCodes {
    private ControlCodes() {}

    /** Spells out whatever could move the cursor, break the line or reorder the text. Tabs stay. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (point == '\n') {
                safe.append("\\n");
            } else if (point == '\t' || isVisible(point)) {
                safe.appendCodePoint(point);
            } else {
                for (char half : Character.toChars(point)) {
                    safe.append("\\u").append(HexFormat.of().toHexDigits(half));
                }
            }
        });
        return safe.toString();
    }

    private static boolean isVisible(int point) {
        int type = Character.getType(point);
        return type != Character.CONTROL
                && type != Character.FORMAT
                && type != Character.SURROGATE
                && type != Character.LINE_SEPARATOR
                && type != Character.PARAGRAPH_SEPARATOR
                && point != 0xFFFE
                && point != 0xFFFF;
    }
}
