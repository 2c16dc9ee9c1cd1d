package dev.fixproof.core.kit;

import java.util.ArrayDeque;
import java.util.Deque;

/** Puts a parameter into a shell command, so that an input is never pasted where the shell would read it as code. */
final class ShellText {
    private ShellText() {}

    /** Replaces each mark with the parameter, quoted to be one word in whatever quotes the mark stands. */
    static String withParameter(String command, String mark, String parameter) {
        StringBuilder text = new StringBuilder();
        Deque<Character> closers = new ArrayDeque<>();
        int at = 0;
        while (at < command.length()) {
            char closer = closers.isEmpty() ? ')' : closers.element();
            if (command.startsWith(mark, at)) {
                String quote = closer == '\'' ? "'" : "";
                text.append(closer == '"' ? parameter : quote + '"' + parameter + '"' + quote);
                at += mark.length();
                continue;
            }
            char next = command.charAt(at);
            int length = 1;
            if (next == closer) {
                closers.pollFirst();
            } else if (closer != '\'' && closer != '\n') {
                if (next == '\\' && !command.startsWith(mark, at + 1)) {
                    length = 2;
                } else if (command.startsWith("$(", at)) {
                    closers.push(')');
                    length = 2;
                } else if (next == '`' || (closer != '"' && (next == '"' || next == '\''))) {
                    closers.push(next);
                } else if (closer != '"' && next == '(') {
                    closers.push(')');
                } else if (closer != '"'
                        && next == '#'
                        && (at == 0 || Character.isWhitespace(command.charAt(at - 1)))) {
                    closers.push('\n');
                }
            }
            text.append(command, at, Math.min(command.length(), at + length));
            at += length;
        }
        return text.toString();
    }
}
