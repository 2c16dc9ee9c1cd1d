package dev.fixproof.core.patch;

/** File names as git and diff write them: in quotes, with C's escapes, where they hold anything unusual. */
final class Quoting {
    private static final String LETTERS = "abtnvfr\"\\";
    private static final String MEANINGS = "\007\b\t\n\013\f\r\"\\";

    private Quoting() {}

    /** From a patch's text to a name in Unicode. */
    static String unquote(String text) {
        if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) {
            return Text.toUnicode(text);
        }
        StringBuilder name = new StringBuilder();
        int end = text.length() - 1;
        int at = 1;
        while (at < end) {
            char next = text.charAt(at++);
            if (next == '\\' && at + 3 <= end && isOctalByte(text, at)) {
                name.append((char) Integer.parseInt(text, at, at + 3, 8));
                at += 3;
            } else if (next == '\\' && at < end && LETTERS.indexOf(text.charAt(at)) >= 0) {
                name.append(MEANINGS.charAt(LETTERS.indexOf(text.charAt(at++))));
            } else {
                name.append(next);
            }
        }
        return Text.toUnicode(name.toString());
    }

    static String quote(String name) {
        StringBuilder quoted = new StringBuilder();
        Text.fromUnicode(name).chars().forEach(next -> {
            if (MEANINGS.indexOf(next) >= 0) {
                quoted.append('\\').append(LETTERS.charAt(MEANINGS.indexOf(next)));
            } else if (next < ' ' || next > '~') {
                quoted.append("\\%03o".formatted(next));
            } else {
                quoted.append((char) next);
            }
        });
        return name.contentEquals(quoted) ? name : "\"" + quoted + "\"";
    }

    private static boolean isOctalByte(String text, int at) {
        return text.substring(at, at + 3).chars().allMatch(digit -> digit >= '0' && digit <= '7')
                && text.charAt(at) <= '3';
    }
}
