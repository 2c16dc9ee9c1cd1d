package dev.fixproof.core.patch;

import dev.fixproof.core.patch.FileDiff.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the diffs in a text. Prose is passed over, but nothing that may be a change: that is refused. */
final class DiffReader {
    private static final int MAX_FILES = 100_000;
    private static final Pattern COMMIT =
            Pattern.compile("(?:From|commit) \\p{XDigit}{40}|Subject: |# HG changeset patch");
    private static final Pattern WITHOUT_CONTENT = Pattern.compile("(?s)Only in (?=.*: ).*"
            + "|(?:Binary files|Files|Symbolic links) (?=.* and ).* differ"
            + "|File (?=.* while file ).* is a .*"
            + "|Submodule \\S++ (?:\\p{XDigit}++\\.\\.|contains ).*"
            + "|Cannot display: file marked as a binary type\\.");
    private static final Pattern OTHER_FORMAT =
            Pattern.compile("diff --(?:cc|combined) |@@@ -|\\*{3} \\d++(?:,\\d++)? \\*{4}|\\*{3} \\w++ File: ");

    /** The files' diffs in order, and the text of each fence that holds none. */
    record Reading(List<FileDiff> files, List<String> otherFences) {}

    private final Cursor cursor;
    private final Ledger ledger;
    private final List<FileDiff> files = new ArrayList<>();
    private final List<String> otherFences = new ArrayList<>();
    private final StringBuilder fenceText = new StringBuilder();
    private @Nullable Refusal unlessProse;
    private boolean unfencedDiff;
    private boolean converted;
    private boolean inMessage;
    private boolean afterDiff;
    private int commit;

    DiffReader(String text, Ledger ledger) {
        this.cursor = new Cursor(text);
        this.ledger = ledger;
    }

    Reading read() {
        while (cursor.has(0)) {
            String line = cursor.line(0);
            if (line.startsWith("diff --git ")) {
                begin(true);
            } else if (cursor.atFileHeader(0)) {
                begin(false);
            } else if (OTHER_FORMAT.matcher(line).lookingAt()) {
                throw Refusal.atLine(
                        cursor.number(), "this is not a unified diff. Make one with git diff or diff -ruN.");
            } else if (line.startsWith("@@") && !inMessage) {
                readHunk();
            } else if (!inMessage && cursor.crossFence()) {
                endFence();
            } else {
                passOver(line);
            }
        }
        endFence();
        if (unlessProse != null && (unfencedDiff || (files.isEmpty() && otherFences.isEmpty()))) {
            throw unlessProse;
        }
        return new Reading(files, otherFences);
    }

    private void begin(boolean fromGit) {
        if (files.size() == MAX_FILES) {
            throw new Refusal("The patch changes more than %d files.".formatted(MAX_FILES));
        }
        converted = cursor.raw(0).endsWith("\r\n");
        if (converted) {
            ledger.repaired("read the patch's CRLF line endings as LF");
        }
        if (cursor.fenced()) {
            ledger.repaired("took the diff out of a Markdown fence");
        } else {
            unfencedDiff = true;
        }
        FileDiff file = new FileDiff(cursor.number(), commit, fromGit);
        FileHeader.read(cursor, file);
        files.add(file);
        inMessage = false;
        afterDiff = true;
    }

    private void readHunk() {
        FileDiff file = files.isEmpty() ? null : files.get(files.size() - 1);
        if (file == null || file.commit != commit || (!afterDiff && file.action != Action.CHANGE)) {
            throw Refusal.atLine(cursor.number(), "the hunk names no file. Put --- and +++ lines right above it.");
        }
        Hunk hunk = new HunkReader(cursor, file.fromGit, ledger).read(converted);
        if (!afterDiff) {
            if (hunk.oldLines().isEmpty()) {
                throw Refusal.atLine(hunk.patchLine(), "the hunk names no file, and has no context.");
            }
            ledger.repaired("took the hunk at line " + hunk.patchLine() + " of the patch to continue the file above");
        }
        file.hunks.add(hunk);
        afterDiff = true;
    }

    private void endFence() {
        if (!fenceText.isEmpty() && !afterDiff) {
            otherFences.add(fenceText.toString());
        }
        fenceText.setLength(0);
        afterDiff = false;
    }

    private void passOver(String line) {
        if (COMMIT.matcher(line).lookingAt()) {
            commit++;
            inMessage = true;
            afterDiff = false;
        } else if (!inMessage) {
            checkHoldsNoChange(line);
        }
        if (cursor.fenced()) {
            fenceText.append(cursor.raw(0));
        }
        cursor.skip(1);
    }

    private void checkHoldsNoChange(String line) {
        if (line.startsWith("Only in ") && line.endsWith(": .git")) {
            ledger.repaired("passed over .git, which is no part of a source");
        } else if (WITHOUT_CONTENT.matcher(line).matches()) {
            Refusal refusal = Refusal.atLine(
                    cursor.number(),
                    Text.quote(line) + " names a change and leaves out its content. Make the patch with"
                            + " git diff --binary, or diff -ruN for text files.");
            if (cursor.fenced()) {
                throw refusal;
            } else if (unlessProse == null) {
                unlessProse = refusal;
            }
        } else if ((afterDiff || cursor.inDiffFence()) && looksLikeChange(line)) {
            throw Refusal.atLine(
                    cursor.number(),
                    Text.quote(line) + " looks like a change, but stands in no hunk. A hunk needs ---, +++ and @@"
                            + " lines above it, and each of its lines must start with a space, + or -.");
        } else if (line.startsWith("--- ") && cursor.raw(1).startsWith("+++ ")) {
            throw Refusal.atLine(cursor.number(), "no @@ line follows this file's header.");
        }
    }

    private boolean looksLikeChange(String line) {
        boolean prose = line.strip().equals("--")
                || (!cursor.fenced() && HunkReader.LIST_ITEM.matcher(line).matches());
        return !prose && (line.startsWith("+") || line.startsWith("-"));
    }
}
