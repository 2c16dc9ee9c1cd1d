package dev.fixproof.core.report;

import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bandit and gosec number a snippet's lines and add their neighbours, and neither may be part of an identity. */
final class Snippets {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9}):?(?: |$)");

    private Snippets() {}

    static String ownLines(String code, int first, int last) {
        if (!Character.isDigit(code.charAt(0))) {
            return code;
        }
        StringJoiner own = new StringJoiner("\n");
        for (String line : code.lines().toList()) {
            Matcher number = NUMBER.matcher(line);
            if (number.lookingAt()) {
                int at = Integer.parseInt(number.group(1));
                if (at >= first && at <= last) {
                    own.add(line.substring(number.end()));
                }
            }
        }
        return own.length() == 0 ? code : own.toString();
    }
}
