package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Applies one file's hunks. All are placed in the file as it was, so their order does not matter. */
final class HunkApplier {
    /** Lines {@code from} up to {@code to} give way to others. */
    private record Splice(int from, int to, List<String> added, Hunk hunk) {}

    private final RepoPath path;
    private final Ledger ledger;
    private final List<Splice> splices = new ArrayList<>();

    HunkApplier(RepoPath path, Ledger ledger) {
        this.path = path;
        this.ledger = ledger;
    }

    String apply(String text, List<Hunk> hunks) {
        if (Text.hasTooManyLines(text)) {
            throw new Refusal("%s has more than %d lines, too many to patch.".formatted(path, Text.MAX_LINES));
        }
        // Editors hide a byte order mark, so a patch may be written as if the file had none.
        boolean hiddenMark = text.startsWith(Text.BOM)
                && hunks.stream()
                        .flatMap(hunk -> hunk.lines().stream())
                        .noneMatch(line -> line.startsWith(Text.BOM, 1));
        List<String> lines = Text.lines(hiddenMark ? text.substring(Text.BOM.length()) : text);
        Placer placer = new Placer(path, lines, ledger);
        boolean finalNewline = lines.isEmpty() || text.endsWith("\n");
        for (Hunk written : hunks) {
            Hunk hunk =
                    written.doubtful() == 0 || placer.fitsAnywhere(written) ? written : written.withoutDoubtfulLines();
            checkMarks(hunk);
            split(hunk, placer.place(hunk), lines);
            if (hunk.endsWithoutNewline('\0')) {
                finalNewline = !hunk.endsWithoutNewline('-');
            }
        }
        return (hiddenMark ? Text.BOM : "") + join(lines, finalNewline);
    }

    private static void checkMarks(Hunk hunk) {
        boolean oldEnded = false;
        boolean newEnded = false;
        for (String line : hunk.lines()) {
            char sign = line.charAt(0);
            if ((oldEnded && sign != '+') || (newEnded && sign != '-')) {
                throw Refusal.atLine(
                        hunk.patchLine(), "the hunk goes on after a line that it marks as the file's last.");
            }
            oldEnded |= sign != '+' && !line.endsWith("\n");
            newEnded |= sign != '-' && !line.endsWith("\n");
        }
    }

    /** Only what changes becomes a splice, so neighbouring hunks may share context. */
    private void split(Hunk hunk, int start, List<String> lines) {
        boolean verbatim = agreesOnEndings(hunk, start, lines);
        int at = start;
        int from = start;
        List<String> added = new ArrayList<>();
        for (String line : hunk.lines()) {
            char sign = line.charAt(0);
            if (sign == '+') {
                String own = line.substring(1);
                String fitted = verbatim || !own.endsWith("\n") ? own : Text.bare(own) + endingNear(lines, from);
                if (!fitted.equals(own)) {
                    ledger.repaired("kept the line endings of " + path);
                }
                added.add(fitted);
            } else if (sign == '-') {
                at++;
            } else {
                if (at > from || !added.isEmpty()) {
                    splices.add(new Splice(from, at, added, hunk));
                    added = new ArrayList<>();
                }
                from = ++at;
            }
        }
        if (at > from || !added.isEmpty()) {
            splices.add(new Splice(from, at, added, hunk));
        }
    }

    /** A hunk that shows the file's own endings means those of its new lines too, and may be changing them. */
    private static boolean agreesOnEndings(Hunk hunk, int start, List<String> lines) {
        List<String> old = hunk.oldLines();
        boolean shown = lines.isEmpty() || !lines.get(0).endsWith("\n");
        for (int i = 0; i < old.size(); i++) {
            String line = lines.get(start + i);
            if (line.endsWith("\n")) {
                if (!line.equals(old.get(i))) {
                    return false;
                }
                shown = true;
            }
        }
        return shown;
    }

    private static String endingNear(List<String> lines, int at) {
        int last =
                lines.size() - (lines.isEmpty() || lines.get(lines.size() - 1).endsWith("\n") ? 1 : 2);
        return last >= 0 && lines.get(Math.min(at, last)).endsWith("\r\n") ? "\r\n" : "\n";
    }

    private String join(List<String> lines, boolean finalNewline) {
        splices.sort(Comparator.comparingInt(Splice::from));
        List<String> result = new ArrayList<>(lines.size());
        int done = 0;
        int lastFrom = -1;
        for (Splice splice : splices) {
            if (splice.from() < done || splice.from() == lastFrom) {
                throw Refusal.atLine(splice.hunk().patchLine(), "two hunks change the same lines of " + path + ".");
            }
            result.addAll(lines.subList(done, splice.from()));
            result.addAll(splice.added());
            done = splice.to();
            lastFrom = splice.from();
        }
        result.addAll(lines.subList(done, lines.size()));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < result.size(); i++) {
            String line = result.get(i);
            if (finalNewline || i < result.size() - 1) {
                text.append(line).append(line.endsWith("\n") ? "" : endingNear(lines, lines.size()));
            } else {
                text.append(line.endsWith("\n") ? Text.bare(line) : line);
            }
        }
        return text.toString();
    }
}
