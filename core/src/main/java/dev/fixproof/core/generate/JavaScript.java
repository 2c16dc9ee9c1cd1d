package dev.fixproof.core.generate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** Tells code from the strings, comments and regexes of a script, where a payload is only text. */
final class JavaScript {
    private static final Pattern BEFORE_REGEX = Pattern.compile("(?:^|[(,=:\\[!&|?{};+*%<>~^-]|\\breturn)\\s*$");

    private final String source;
    /** The source's code, with one character for each literal. */
    private final StringBuilder code = new StringBuilder();
    /** For each open brace, whether it began as <code>${</code> in a template. */
    private final Deque<Boolean> braces = new ArrayDeque<>();

    private int at;

    private JavaScript(String source) {
        this.source = source;
    }

    /** False too for a script with a string left open, which no browser runs. */
    static boolean holdsAsCode(String source, Pattern call) {
        JavaScript script = new JavaScript(source);
        return script.read() && call.matcher(script.code).find();
    }

    private boolean read() {
        boolean sound = true;
        while (sound && at < source.length()) {
            char next = source.charAt(at++);
            if (next == '\'' || next == '"') {
                sound = skipLiteral(next);
            } else if (next == '`') {
                // A tagged template is a call, so the digits that open it stay.
                code.append(next);
                while (at < source.length() && Character.isDigit(source.charAt(at))) {
                    code.append(source.charAt(at++));
                }
                sound = skipLiteral(next);
            } else if (next == '}' && Boolean.TRUE.equals(braces.pollFirst())) {
                sound = skipLiteral('`');
            } else if (source.startsWith("//", at - 1) || source.startsWith("<!--", at - 1)) {
                skipPast("\n");
            } else if (source.startsWith("/*", at - 1)) {
                at++;
                sound = skipPast("*/");
            } else if (next == '/' && startsRegex()) {
                sound = skipLiteral(next);
            } else {
                if (next == '{') {
                    braces.push(false);
                }
                code.append(next);
            }
        }
        return sound;
    }

    private boolean startsRegex() {
        return BEFORE_REGEX
                .matcher(code.substring(Math.max(0, code.length() - 40)))
                .find();
    }

    private boolean skipPast(String end) {
        int found = source.indexOf(end, at);
        at = found < 0 ? source.length() : found + end.length();
        code.append(' ');
        return found >= 0;
    }

    private boolean skipLiteral(char closer) {
        boolean inClass = false;
        while (at < source.length()) {
            char next = source.charAt(at++);
            if (next == '\\') {
                at++;
            } else if (next == closer && !inClass) {
                code.append('"');
                return true;
            } else if (closer == '`' && source.startsWith("${", at - 1)) {
                at++;
                braces.push(true);
                code.append('{');
                return true;
            } else if (closer != '`' && next == '\n') {
                return false;
            } else if (closer == '/' && (next == '[' || next == ']')) {
                inClass = next == '[';
            }
        }
        return false;
    }
}
