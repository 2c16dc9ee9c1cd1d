package dev.fixproof.core.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Brings a scanner's text to the lengths and spellings that Fixproof keeps. */
final class Text {
    private static final int NAME = 300;
    private static final int PATH = 2000;
    private static final int PROSE = 4000;
    private static final Pattern CWE = Pattern.compile("(?i)(?:^|\\bcwe[-_:/ ]{0,2})0*([1-9]\\d{0,4})\\b");

    private Text() {}

    static String name(String text) {
        return clip(text.strip(), NAME);
    }

    static @Nullable String prose(@Nullable String text) {
        return text == null || text.isBlank() ? null : clip(text.stripTrailing(), PROSE);
    }

    static @Nullable String path(@Nullable String written) {
        if (written == null) {
            return null;
        }
        String path = written.contains("://") ? written : written.replace('\\', '/');
        int start = 0;
        while (path.startsWith("./", start)) {
            start += 2;
        }
        return start == path.length() ? null : clip(path.substring(start), PATH);
    }

    /** Reads {@code 79}, {@code CWE-079: Title} or {@code external/cwe/cwe-79} as {@code CWE-79}. */
    static @Nullable String cwe(String text) {
        Matcher number = CWE.matcher(text);
        return number.find() ? "CWE-" + number.group(1) : null;
    }

    /** JSON may hold a NUL, and PostgreSQL may not. */
    static String storable(String text) {
        return text.replace("\0", "");
    }

    static String clip(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, most - (Character.isHighSurrogate(text.charAt(most - 2)) ? 2 : 1)) + "…";
    }
}
