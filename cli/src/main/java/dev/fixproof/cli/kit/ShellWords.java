package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command into words as a shell would, but expands nothing. It ends at a pipe or a redirection. */
final class ShellWords {
    private static final Pattern PIECE =
            Pattern.compile("(?s)(?<gap>(?:\\s|\\\\\\r?\\n)++)|\\$'(?<ansi>(?:[^'\\\\]++|\\\\.)*+)'|'(?<single>[^']*+)'"
                    + "|\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\"|\\\\?(?<plain>(?<=\\\\).|[^'\"])");
    private static final Pattern ESCAPE =
            Pattern.compile("(?s)\\\\(?:[xu](\\p{XDigit}{2}(?:(?<=u..)\\p{XDigit}{2})?)|(.))");

    private ShellWords() {}

    static List<String> split(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        Matcher piece = PIECE.matcher(command);
        for (int at = 0; at < command.length(); at = piece.end()) {
            if (!piece.region(at, command.length()).lookingAt()) {
                throw wrongCall("--curl: a quote is never closed.");
            }
            if (piece.group("gap") != null) {
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
            } else if (word == null && piece.group().matches("[|>]")) {
                break;
            } else {
                word = Objects.requireNonNullElseGet(word, StringBuilder::new).append(unquoted(piece));
            }
        }
        if (word != null) {
            words.add(word.toString());
        }
        return words;
    }

    private static String unquoted(Matcher piece) {
        if (piece.group("ansi") != null) {
            return ESCAPE.matcher(piece.group("ansi")).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
        }
        if (piece.group("double") != null) {
            return piece.group("double").replaceAll("\\\\([\"\\\\$`])", "$1");
        }
        return Objects.requireNonNullElse(piece.group("single"), piece.group("plain"));
    }

    private static String meaning(MatchResult escape) {
        if (escape.group(1) != null) {
            return Character.toString(Integer.parseInt(escape.group(1), 16));
        }
        int control = "nrt".indexOf(escape.group(2));
        return control < 0 ? escape.group(2) : "\n\r\t".substring(control, control + 1);
    }
}
