package dev.fixproof.core.patch;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a patch's lines. Inside a Markdown fence, it gives them without the fence's indentation. */
final class Cursor {
    private static final Pattern FENCE = Pattern.compile("( *+(?:(?:[-*+]|\\d{1,9}[.)]) ++)?)(`{3,}+|~{3,}+)([^`]*+)");

    private final List<String> lines;
    private int at;
    private String fence = "";
    private String language = "";
    private int indent;

    Cursor(String text) {
        this.lines = Text.lines(text);
    }

    boolean has(int ahead) {
        return at + ahead < lines.size();
    }

    int number() {
        return at + 1;
    }

    void skip(int count) {
        at += count;
    }

    /** A line with its ending; empty past the end. */
    String raw(int ahead) {
        String line = has(ahead) ? lines.get(at + ahead) : "";
        return indent == 0 ? line : line.substring(leadingSpaces(line, indent));
    }

    String line(int ahead) {
        return Text.bare(raw(ahead));
    }

    boolean fenced() {
        return !fence.isEmpty();
    }

    boolean inDiffFence() {
        return fenced() && (language.equalsIgnoreCase("diff") || language.equalsIgnoreCase("patch"));
    }

    /** Steps over this line if it opens or closes a fence. */
    boolean crossFence() {
        Matcher mark = FENCE.matcher(line(0));
        if (!mark.matches()
                || (fenced()
                        && !(mark.group(2).startsWith(fence) && mark.group(3).isBlank()))) {
            return false;
        }
        boolean opens = !fenced();
        at++;
        fence = opens ? mark.group(2) : "";
        language = mark.group(3).strip();
        indent = opens && has(0) ? leadingSpaces(lines.get(at), mark.group(1).length()) : 0;
        return true;
    }

    boolean atFileHeader(int ahead) {
        return raw(ahead).startsWith("--- ")
                && raw(ahead + 1).startsWith("+++ ")
                && raw(ahead + 2).startsWith("@@");
    }

    private static int leadingSpaces(String line, int most) {
        int count = 0;
        while (count < most && count < line.length() && line.charAt(count) == ' ') {
            count++;
        }
        return count;
    }
}
