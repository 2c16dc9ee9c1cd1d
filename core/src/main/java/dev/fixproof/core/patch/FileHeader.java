package dev.fixproof.core.patch;

import dev.fixproof.core.patch.FileDiff.Action;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines above a file's first hunk: its names, and what git says of modes, renames and binary content. */
final class FileHeader {
    private static final String NO_FILE = "/dev/null";
    private static final int MAX_LINE = 8 * RepoPath.MAX_LENGTH;
    private static final int MAX_SPLITS = 64;
    private static final Pattern GIT_LINE = Pattern.compile(
            "(old mode|new mode|deleted file mode|new file mode"
                    + "|rename from|rename to|copy from|copy to|similarity index|dissimilarity index|index) (.*)",
            Pattern.DOTALL);
    private static final Pattern INDEX = Pattern.compile("(\\p{XDigit}++)\\.\\.(\\p{XDigit}++)(?: (\\d++))?");
    private static final Pattern SPACED_TIME = Pattern.compile(" \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d");
    private static final Pattern EPOCH =
            Pattern.compile("1970-01-01|1969-12-31|Jan  1 \\S+ 1970|Dec 31 \\S+ 1969|nonexistent");
    private static final Pattern NOTHING_BEFORE = Pattern.compile("@@ -0,0 ");
    private static final Pattern NOTHING_AFTER = Pattern.compile("@@ \\S++ \\+0,0 ");

    /** A name after --- or +++, and whatever follows it. */
    private record Label(String name, String time) {
        static Label of(String line) {
            String text = line.substring("--- ".length());
            Matcher spaced = SPACED_TIME.matcher(text);
            int end = text.indexOf('\t');
            if (end < 0) {
                end = spaced.find() ? spaced.start() : text.length();
            }
            // Git ends a name that holds a space with a tab, so only other names may lose their outer spaces.
            String name = text.contains("\t")
                    ? text.substring(0, end)
                    : text.substring(0, end).strip();
            return new Label(Quoting.unquote(name), text.substring(end).strip());
        }

        /** diff -N dates a missing file at the epoch; some real files are dated so too, but have lines. */
        boolean missing(boolean empty) {
            return name.equals(NO_FILE) || (empty && EPOCH.matcher(time).find());
        }
    }

    private FileHeader() {}

    static void read(Cursor cursor, FileDiff file) {
        if (file.fromGit) {
            splitNames(bounded(cursor, 0).substring("diff --git ".length()).stripLeading(), file);
            cursor.skip(1);
            for (Matcher line = GIT_LINE.matcher(cursor.line(0)); line.matches(); line.reset(cursor.line(0))) {
                readGitLine(line.group(1), line.group(2), file);
                cursor.skip(1);
            }
            if (cursor.line(0).equals("GIT binary patch")) {
                file.binary = BinaryPatch.read(cursor);
            } else if (cursor.line(0).startsWith("Binary files ")) {
                file.contentLeftOut = true;
                cursor.skip(1);
            }
        }
        if (cursor.raw(0).startsWith("--- ") && cursor.raw(1).startsWith("+++ ")) {
            readLabels(Label.of(bounded(cursor, 0)), Label.of(bounded(cursor, 1)), cursor.line(2), file);
            cursor.skip(2);
        }
        if (file.oldName.isEmpty() || file.newName.isEmpty()) {
            throw Refusal.atLine(file.patchLine, "the header does not say which file it is about.");
        }
    }

    private static String bounded(Cursor cursor, int ahead) {
        String line = cursor.line(ahead);
        if (line.length() > MAX_LINE) {
            throw Refusal.atLine(cursor.number() + ahead, "the file's name is too long.");
        }
        return line;
    }

    private static void readLabels(Label before, Label after, String firstHunk, FileDiff file) {
        boolean created = before.missing(NOTHING_BEFORE.matcher(firstHunk).lookingAt());
        boolean deleted = after.missing(NOTHING_AFTER.matcher(firstHunk).lookingAt());
        Action said = created ? Action.CREATE : deleted ? Action.DELETE : file.action;
        if ((created && deleted) || (file.action != Action.CHANGE && said != file.action)) {
            throw Refusal.atLine(file.patchLine, "the header contradicts itself on whether the file exists.");
        }
        file.action = said;
        file.timestamped = !before.time().isEmpty() && !after.time().isEmpty();
        if (file.moves()) {
            return;
        }
        if (!before.name().equals(NO_FILE)) {
            file.oldName = before.name();
        }
        if (!after.name().equals(NO_FILE)) {
            file.newName = after.name();
        }
        file.oldName = file.oldName.isEmpty() ? file.newName : file.oldName;
        file.newName = file.newName.isEmpty() ? file.oldName : file.newName;
    }

    private static void readGitLine(String key, String value, FileDiff file) {
        switch (key) {
            case "old mode" -> kind(value, file);
            case "new mode" -> file.newKind = kind(value, file);
            case "new file mode" -> {
                file.action = Action.CREATE;
                file.newKind = kind(value, file);
            }
            case "deleted file mode" -> {
                file.action = Action.DELETE;
                kind(value, file);
            }
            case "rename from", "copy from" -> {
                file.action = key.startsWith("copy") ? Action.COPY : Action.RENAME;
                file.oldName = Quoting.unquote(value);
            }
            case "rename to", "copy to" -> file.newName = Quoting.unquote(value);
            case "index" -> {
                Matcher index = INDEX.matcher(value);
                if (index.lookingAt()) {
                    file.oldBlob = index.group(1);
                    file.newBlob = index.group(2);
                    if (index.group(3) != null) {
                        kind(index.group(3), file);
                    }
                }
            }
            default -> {}
        }
    }

    private static Kind kind(String mode, FileDiff file) {
        if (mode.strip().equals("120000")) {
            file.link = true;
            return Kind.LINK;
        } else if (mode.strip().matches("100[0-7]{3}")) {
            return Kind.ofMode(Integer.parseInt(mode.strip(), 8));
        }
        throw Refusal.atLine(
                file.patchLine,
                "mode %s is not a file's or a link's. Submodules cannot be patched.".formatted(Text.quote(mode)));
    }

    /** Git does not quote spaces, so the names part where their two ends are most alike. */
    private static void splitNames(String both, FileDiff file) {
        int best = 0;
        int space = both.indexOf(' ');
        for (int tries = 0; space >= 0 && tries < MAX_SPLITS; tries++) {
            String before = Quoting.unquote(both.substring(0, space));
            String after = Quoting.unquote(both.substring(space + 1));
            int shared = FileNames.sharedEnd(before, after).length();
            if (shared > best) {
                best = shared;
                file.oldName = before;
                file.newName = after;
            }
            space = both.indexOf(' ', space + 1);
        }
    }
}
