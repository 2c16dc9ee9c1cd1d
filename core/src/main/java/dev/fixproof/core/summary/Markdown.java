package dev.fixproof.core.summary;

import java.util.regex.Pattern;

/** Puts other people's text into Markdown, where it stays text: no link, mention, tag or formatting comes of it. */
public final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");
    private static final int LONGEST_SPAN = 300;

    private Markdown() {}

    /** A code span on one line, cut short if it is long. */
    public static String code(String text) {
        String line = text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ");
        String shown = line.length() <= LONGEST_SPAN ? line : line.substring(0, LONGEST_SPAN) + "…";
        String fence = fence(shown, 1);
        String padding = fence.length() > 1 || shown.isEmpty() ? " " : "";
        return fence + padding + shown + padding + fence;
    }

    /** A fenced block, which must begin a line. */
    public static String block(String text) {
        String fence = fence(text, 3);
        return fence + "\n" + text + (text.endsWith("\n") ? "" : "\n") + fence;
    }

    private static String fence(String text, int shortest) {
        int longestRun = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        return "`".repeat(Math.max(shortest, longestRun + 1));
    }
}
