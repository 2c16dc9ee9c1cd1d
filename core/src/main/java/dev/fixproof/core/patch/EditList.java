package dev.fixproof.core.patch;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.TreeFile;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;

/** A JSON list of {file, find, replace} edits. Each sees the file as the ones before it left it. */
final class EditList {
    private EditList() {}

    static boolean resembles(String text) {
        String start = text.stripLeading();
        return (start.startsWith("[") || start.startsWith("{"))
                && (text.contains("\"find\"") || text.contains("\"replace\""));
    }

    static void apply(String json, Draft draft, Ledger ledger) {
        JsonNode root = parse(json);
        JsonNode list = root.has("edits") ? root.path("edits") : root;
        int number = 0;
        for (JsonNode edit : list.isArray() ? list : List.of(list)) {
            number++;
            RepoPath path = Draft.path(field(edit, "file", number));
            String find = Text.fromUnicode(field(edit, "find", number));
            String replace = Text.fromUnicode(field(edit, "replace", number));
            if (find.isEmpty() && !draft.has(path.value())) {
                draft.put(path, TreeFile.of(TreeFile.Kind.REGULAR, Text.bytes(replace)));
                continue;
            }
            TreeFile file = draft.existing(path);
            if (!file.isFile()) {
                throw new Refusal("Edit %d: %s is a link. Edit the file that it leads to.".formatted(number, path));
            }
            String text = Text.of(draft.read(path, file));
            String edited = replaceOnce(text, find, replace, "Edit %d, in %s".formatted(number, path), ledger);
            draft.put(path, TreeFile.of(file.kind(), Text.bytes(edited)));
        }
    }

    private static JsonNode parse(String json) {
        try {
            return Json.mapper()
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Text.bytes(json));
        } catch (JacksonException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " at its line " + e.getLocation().getLineNr();
            throw new Refusal("The list of edits is not valid JSON%s: %s".formatted(where, e.getOriginalMessage()));
        }
    }

    private static String field(JsonNode edit, String name, int number) {
        if (!edit.path(name).isString()) {
            throw new Refusal("Edit %d needs a string named \"%s\".".formatted(number, name));
        }
        return edit.path(name).stringValue();
    }

    private static String replaceOnce(String text, String find, String replace, String where, Ledger ledger) {
        if (find.isEmpty()) {
            if (!text.isEmpty()) {
                throw new Refusal(where + ": \"find\" is empty, which makes a new file, but this one exists.");
            }
            return replace;
        }
        String wanted = find.replace("\r\n", "\n");
        int at = onlyPlace(text.replace("\r\n", "\n"), wanted, where);
        int start = advance(text, 0, at);
        int end = advance(text, start, wanted.length());
        int feed = text.indexOf('\n', start);
        feed = feed < 0 ? text.lastIndexOf('\n') : feed;
        String fitted = feed < 0 ? replace : replace.replace("\r\n", "\n");
        if (feed > 0 && text.charAt(feed - 1) == '\r') {
            fitted = fitted.replace("\n", "\r\n");
        }
        if (!fitted.equals(replace)) {
            ledger.repaired(where + ": kept the file's line endings");
        }
        return text.substring(0, start) + fitted + text.substring(end);
    }

    /** Moves on by some characters, counting CRLF as one. */
    private static int advance(String text, int from, int count) {
        int at = from;
        for (int i = 0; i < count; i++) {
            at += text.charAt(at) == '\r' && text.startsWith("\n", at + 1) ? 2 : 1;
        }
        return at;
    }

    /** Knuth, Morris and Pratt's search: String.indexOf takes quadratic time on text that repeats itself. */
    private static int onlyPlace(String text, String wanted, String where) {
        int[] fallback = new int[wanted.length()];
        for (int i = 1; i < wanted.length(); i++) {
            fallback[i] = extend(wanted, fallback, fallback[i - 1], wanted.charAt(i));
        }
        int found = -1;
        int matched = 0;
        for (int i = 0; i < text.length(); i++) {
            matched = extend(wanted, fallback, matched, text.charAt(i));
            if (matched == wanted.length()) {
                if (found >= 0) {
                    throw new Refusal("%s: %s is there more than once. Give more of the text around it."
                            .formatted(where, Text.quote(wanted)));
                }
                found = i + 1 - matched;
                matched = fallback[matched - 1];
            }
        }
        if (found < 0) {
            throw new Refusal("%s: %s is not there.".formatted(where, Text.quote(wanted)));
        }
        return found;
    }

    private static int extend(String wanted, int[] fallback, int matched, char next) {
        int length = matched;
        while (length > 0 && wanted.charAt(length) != next) {
            length = fallback[length - 1];
        }
        return wanted.charAt(length) == next ? length + 1 : 0;
    }
}
