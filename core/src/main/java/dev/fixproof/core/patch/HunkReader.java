package dev.fixproof.core.patch;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one hunk. Its lines decide where it ends; its counts only settle what could be read in two ways. */
final class HunkReader {
    static final Pattern LIST_ITEM = Pattern.compile("- (?:[\\p{Alnum}`\\[\"]|\\*\\*\\S).*|-{3,}+", Pattern.DOTALL);

    private static final Pattern HEADER =
            Pattern.compile("@@ *+-(\\d{1,9})(?:,(\\d{1,9}))? ++\\+\\d{1,9}(?:,(\\d{1,9}))?(?!\\d)");
    private static final Pattern GIT_VERSION = Pattern.compile("\\d+\\.\\d+");

    private final Cursor cursor;
    private final Ledger ledger;
    private final boolean fromGit;
    private final int patchLine;
    private final boolean numbered;
    private final int start;
    private final int oldCount;
    private final int newCount;

    /** How many lines after the header the counts were met, if ever. */
    private int counted = -1;

    HunkReader(Cursor cursor, boolean fromGit, Ledger ledger) {
        this.cursor = cursor;
        this.ledger = ledger;
        this.fromGit = fromGit;
        this.patchLine = cursor.number();
        Matcher header = HEADER.matcher(cursor.line(0));
        numbered = header.lookingAt();
        oldCount = numbered ? count(header, 2) : -1;
        newCount = numbered ? count(header, 3) : -1;
        start = numbered ? Math.max(0, count(header, 1) - (oldCount == 0 ? 0 : 1)) : -1;
    }

    private static int count(Matcher header, int group) {
        return header.group(group) == null ? 1 : Integer.parseInt(header.group(group));
    }

    /** {@code converted} says that the whole patch was given CRLF endings, so that those mean nothing. */
    Hunk read(boolean converted) {
        cursor.skip(1);
        int length = withoutProse(extent());
        List<String> lines = new ArrayList<>(length);
        int doubtful = 0;
        for (int i = 0; i < length; i++) {
            String raw = cursor.raw(i);
            String line = converted || !raw.endsWith("\n") ? Text.bare(raw) + "\n" : raw;
            if (line.startsWith("\\")) {
                String last = lines.isEmpty() ? "" : lines.remove(lines.size() - 1);
                if (!last.endsWith("\n")) {
                    throw Refusal.atLine(cursor.number() + i, "this mark must follow a line of the hunk.");
                }
                lines.add(last.substring(0, last.length() - 1));
                doubtful = 0;
            } else if (Text.bare(line).isEmpty()) {
                ledger.repaired("read empty lines as blank context");
                lines.add(" " + line);
                doubtful++;
            } else {
                lines.add(line);
                doubtful = 0;
            }
        }
        if (lines.size() == doubtful) {
            throw Refusal.atLine(patchLine, "the hunk has no lines. Each must start with a space, + or -.");
        }
        if (length != counted) {
            ledger.repaired("counted the lines of the hunk at line " + patchLine + " of the patch");
        }
        cursor.skip(length);
        return new Hunk(patchLine, start, lines, doubtful);
    }

    private int extent() {
        int old = 0;
        int added = 0;
        for (int i = 0; ; i++) {
            boolean met = old == oldCount && added == newCount;
            if (met) {
                counted = i;
            }
            String line = cursor.line(i);
            char sign = line.isEmpty() ? ' ' : line.charAt(0);
            // "-- x" replaced by "++ y" looks like a file's header, which git never writes without its own.
            boolean closesHunk = fromGit && old + 1 == oldCount && added + 1 == newCount;
            if (!cursor.has(i)
                    || (" +-".indexOf(sign) < 0 && !line.startsWith("\\ "))
                    || (cursor.atFileHeader(i) && !closesHunk)
                    || isSignature(line, cursor.line(i + 1), met)) {
                return i;
            }
            old += sign == ' ' || sign == '-' ? 1 : 0;
            added += sign == ' ' || sign == '+' ? 1 : 0;
        }
    }

    private static boolean isSignature(String line, String next, boolean countsMet) {
        return (line.equals("-- ") || line.equals("--"))
                && (GIT_VERSION.matcher(next).lookingAt()
                        || (countsMet && !next.isEmpty() && " +-@\\".indexOf(next.charAt(0)) < 0));
    }

    /** Leaves out trailing empty lines and, where no fence ends the diff, a list that is set off by one. */
    private int withoutProse(int extent) {
        int end = extent;
        boolean sawList = false;
        for (int i = extent - 1; i >= Math.max(counted, 0); i--) {
            String line = cursor.line(i);
            if (line.isEmpty() || (counted >= 0 && line.isBlank())) {
                end = i;
                if (sawList) {
                    ledger.repaired("read the list after the hunk at line " + patchLine + " of the patch as prose");
                }
            } else if (!cursor.fenced() && LIST_ITEM.matcher(line).matches()) {
                sawList = true;
            } else {
                break;
            }
        }
        return end;
    }
}
