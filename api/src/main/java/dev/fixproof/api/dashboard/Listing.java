package dev.fixproof.api.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.page.Show;
import dev.fixproof.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A patch or a stretch of code, as numbered lines to read. It colours what it is given, and judges none of it.
 *
 * @param cut there is more than is shown
 */
public record Listing(List<Line> lines, boolean cut) {
    static final int MOST_LINES = 1500;

    private static final int MOST_BYTES = 256 << 10;
    private static final int CONTEXT = 7;
    private static final int LONGEST_CODE_LINE = 400;
    private static final Pattern HUNK = Pattern.compile("@@ -(\\d{1,9})\\S* \\+(\\d{1,9})");

    /** What a line is. */
    public enum Kind {
        FILE("plain", ""),
        HUNK("info", ""),
        ADDED("good", "+"),
        REMOVED("bad", "−"),
        FLAGGED("warn", "▶"),
        SAME("plain", "");

        private final String tone;
        private final String sign;

        Kind(String tone, String sign) {
            this.tone = tone;
            this.sign = sign;
        }

        public String tone() {
            return tone;
        }

        public String sign() {
            return sign;
        }
    }

    /** One line, with its number in the file before and after. */
    public record Line(
            Kind kind, @Nullable Integer before, @Nullable Integer after, String text) {}

    static Listing ofPatch(byte[] patch) {
        String text = new String(patch, 0, Math.min(patch.length, MOST_BYTES), UTF_8).replaceFirst("^\uFEFF", "");
        List<Line> lines = edits(text)
                .orElseGet(() -> diff(text.lines().limit(2L * MOST_LINES).toList()));
        return new Listing(
                lines.stream().limit(MOST_LINES).toList(),
                patch.length > MOST_BYTES
                        || lines.size() > MOST_LINES
                        || text.lines().count() > 2L * MOST_LINES);
    }

    static Listing around(String code, int flagged) {
        int first = Math.max(1, flagged - CONTEXT);
        List<Line> lines = new ArrayList<>();
        for (String text : code.lines().skip(first - 1L).limit(2L * CONTEXT + 1).toList()) {
            int number = first + lines.size();
            lines.add(new Line(
                    number == flagged ? Kind.FLAGGED : Kind.SAME, null, number, Show.atMost(text, LONGEST_CODE_LINE)));
        }
        return new Listing(lines, false);
    }

    private static List<Line> diff(List<String> text) {
        List<Line> lines = new ArrayList<>();
        boolean numbered = false;
        int before = 0;
        int after = 0;
        for (int at = 0; at < text.size(); at++) {
            String line = text.get(at);
            Matcher hunk = HUNK.matcher(line);
            if (startsFile(text, at)) {
                dropGitPreamble(lines);
                lines.add(new Line(Kind.FILE, null, null, fileName(line, text.get(at + 1))));
                at++;
            } else if (line.startsWith("@@")) {
                numbered = hunk.lookingAt();
                before = numbered ? Integer.parseInt(hunk.group(1)) : 0;
                after = numbered ? Integer.parseInt(hunk.group(2)) : 0;
                lines.add(new Line(Kind.HUNK, null, null, line));
            } else if (line.isEmpty() || "+- ".indexOf(line.charAt(0)) >= 0) {
                Kind kind = line.startsWith("+") ? Kind.ADDED : line.startsWith("-") ? Kind.REMOVED : Kind.SAME;
                Integer old = numbered && kind != Kind.ADDED ? before++ : null;
                Integer now = numbered && kind != Kind.REMOVED ? after++ : null;
                lines.add(new Line(kind, old, now, line.isEmpty() ? "" : line.substring(1)));
            } else {
                lines.add(new Line(Kind.SAME, null, null, line));
            }
        }
        return lines;
    }

    /** A removed SQL comment starts with three dashes too, so only all three header lines make a header. */
    private static boolean startsFile(List<String> text, int at) {
        return at + 2 < text.size()
                && text.get(at).startsWith("--- ")
                && text.get(at + 1).startsWith("+++ ")
                && text.get(at + 2).startsWith("@@");
    }

    private static void dropGitPreamble(List<Line> lines) {
        for (String start : List.of("index ", "diff ")) {
            Line last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
            if (last != null
                    && last.kind() == Kind.SAME
                    && last.after() == null
                    && last.text().startsWith(start)) {
                lines.remove(lines.size() - 1);
            }
        }
    }

    private static String fileName(String minus, String plus) {
        String from = minus.substring(4).replaceFirst("^a/", "").split("\t", 2)[0];
        String to = plus.substring(4).replaceFirst("^b/", "").split("\t", 2)[0];
        return from.equals(to) ? to : from + " → " + to;
    }

    private static Optional<List<Line>> edits(String text) {
        JsonNode json;
        try {
            json = Json.mapper().readTree(text);
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
        List<Line> lines = new ArrayList<>();
        for (JsonNode edit : json.has("edits") ? json.get("edits") : json) {
            if (!edit.path("file").isString()
                    || !edit.path("find").isString()
                    || !edit.path("replace").isString()) {
                return Optional.empty();
            }
            lines.add(new Line(Kind.FILE, null, null, edit.get("file").stringValue()));
            edit.get("find").stringValue().lines().forEach(line -> lines.add(new Line(Kind.REMOVED, null, null, line)));
            edit.get("replace")
                    .stringValue()
                    .lines()
                    .forEach(line -> lines.add(new Line(Kind.ADDED, null, null, line)));
        }
        return lines.isEmpty() ? Optional.empty() : Optional.of(lines);
    }
}
