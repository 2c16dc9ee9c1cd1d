package dev.fixproof.core.report;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Picks, from what tools put in SARIF's fingerprint fields, the values that survive a moved line or a new commit. */
final class SarifFingerprints {
    private static final Set<String> PLACEHOLDERS = Set.of("", "requires login", "n/a", "none", "null", "unknown");
    private static final Set<String> NOT_IDENTITY =
            Set.of("commitsha", "commitmessage", "author", "email", "date", "primarylocationstartcolumnfingerprint");

    private SarifFingerprints() {}

    static @Nullable String real(Node result, Draft draft) {
        String latest = null;
        for (Map.Entry<String, Node> whole : result.at("fingerprints").fields().entrySet()) {
            latest = isReal(whole, draft) ? whole.getValue().text() : latest;
        }
        if (latest != null) {
            return latest;
        }
        // This one ends in a counter, which only looks like a line number.
        String lineHash = result.text("partialFingerprints", "primaryLocationLineHash");
        if (lineHash != null && lineHash.matches("\\p{XDigit}+:\\d+")) {
            return lineHash;
        }
        StringJoiner parts = new StringJoiner("\n");
        for (Map.Entry<String, Node> part :
                result.at("partialFingerprints").fields().entrySet()) {
            if (isReal(part, draft)) {
                parts.add(part.getValue().text());
            }
        }
        return parts.length() == 0 ? null : parts.toString();
    }

    private static boolean isReal(Map.Entry<String, Node> fingerprint, Draft draft) {
        String value = fingerprint.getValue().textOr("").strip();
        return !PLACEHOLDERS.contains(value.toLowerCase(Locale.ROOT))
                && !NOT_IDENTITY.contains(fingerprint.getKey().toLowerCase(Locale.ROOT))
                && !bearsLine(value, draft);
    }

    /** A number that equals the line is taken for it if it stands alone, after a colon or the like, or by the path. */
    private static boolean bearsLine(String value, Draft draft) {
        String line = Integer.toString(draft.line);
        boolean namesFile = draft.path != null && value.contains(draft.path.substring(draft.path.lastIndexOf('/') + 1));
        for (int at = value.indexOf(line); at >= 0; at = value.indexOf(line, at + 1)) {
            char before = at == 0 ? ':' : value.charAt(at - 1);
            int end = at + line.length();
            boolean starts = ":|#@,;=( ".indexOf(before) >= 0 || (namesFile && !Character.isDigit(before));
            if (starts && (end == value.length() || !Character.isLetterOrDigit(value.charAt(end)))) {
                return true;
            }
        }
        return false;
    }
}
