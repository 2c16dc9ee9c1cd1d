package dev.fixproof.core.kit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads an {@code expect}, or a {@code fires} that is a match. */
final class MatchReader {
    /** Long output is searched in overlapping windows, and a needle must fit in the overlap. */
    private static final int MAX_NEEDLE = 16_000;

    private MatchReader() {}

    static Match read(Value value, boolean ofScript) {
        Section match = ofScript
                ? value.section("exit", "contains", "lacks", "matches")
                : value.section("status", "contains", "lacks", "matches", "header");
        Map<String, String> headers = new LinkedHashMap<>();
        match.find("header")
                .map(Value::entries)
                .orElse(Map.of())
                .forEach((name, regex) -> headers.put(name, regex(regex)));
        Match read = new Match(
                match.optional("status", status -> status.integer(100, 599)),
                needles(match, "contains"),
                needles(match, "lacks"),
                match.optional("matches", MatchReader::regex),
                headers,
                match.optional("exit", exit -> exit.integer(0, 255)));
        if (read.equals(new Match(null, List.of(), List.of(), null, Map.of(), null))) {
            throw value.fault("'%s' is empty, so anything would match. Give it a condition, such as {contains: lamp}."
                    .formatted(value.key()));
        }
        return read;
    }

    private static List<String> needles(Section match, String key) {
        return match.find(key).map(Value::oneOrMany).orElse(List.of()).stream()
                .map(MatchReader::needle)
                .toList();
    }

    private static String needle(Value value) {
        if (value.text().isEmpty() || value.text().length() > MAX_NEEDLE) {
            throw value.fault("'%s' must hold from 1 to %d characters.".formatted(value.key(), MAX_NEEDLE));
        }
        return value.text();
    }

    private static String regex(Value value) {
        try {
            return Pattern.compile(needle(value)).pattern();
        } catch (PatternSyntaxException e) {
            throw value.fault("'%s' is not a regular expression: %s. Put a backslash before a literal ( [ { * + or ?."
                    .formatted(value.key(), e.getDescription()));
        }
    }
}
