package dev.fixproof.core.patch;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.patch.LineDiff.Change;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes what {@code git diff --binary --no-renames} would. */
final class DiffWriter {
    private static final int CONTEXT = 3;

    private final StringBuilder out = new StringBuilder();

    private DiffWriter() {}

    static byte[] write(Tree before, Tree after) {
        DiffWriter writer = new DiffWriter();
        Set<RepoPath> paths = new TreeSet<>(before.files().keySet());
        paths.addAll(after.files().keySet());
        for (RepoPath path : paths) {
            TreeFile old = Draft.fileOrLink(before.files(), path);
            TreeFile fresh = Draft.fileOrLink(after.files(), path);
            if (old != null && fresh != null && old.isFile() != fresh.isFile()) {
                writer.file(path, old, null);
                writer.file(path, null, fresh);
            } else if (!Draft.same(old, fresh)) {
                writer.file(path, old, fresh);
            }
            if (writer.out.length() > Patches.MAX_BYTES) {
                throw tooLarge(path);
            }
        }
        return Text.bytes(writer.out.toString());
    }

    private static FixproofException tooLarge(RepoPath path) {
        return new FixproofException(
                ErrorCode.TOO_LARGE,
                "With %s the patch is larger than %d MiB. Leave out build output and installed packages."
                        .formatted(path, Patches.MAX_BYTES >> 20));
    }

    private static byte[] content(RepoPath path, @Nullable TreeFile file) {
        if (file != null && file.size() > Ledger.MAX_FILE_BYTES) {
            throw tooLarge(path);
        }
        return file == null ? new byte[0] : file.bytes();
    }

    private void file(RepoPath path, @Nullable TreeFile old, @Nullable TreeFile fresh) {
        String oldName = Quoting.quote("a/" + path);
        String newName = Quoting.quote("b/" + path);
        line("diff --git " + oldName + " " + newName);
        String sameMode = "";
        if (old == null || fresh == null) {
            line(old == null ? "new file mode " + mode(fresh) : "deleted file mode " + mode(old));
        } else if (old.kind() != fresh.kind()) {
            line("old mode " + mode(old));
            line("new mode " + mode(fresh));
        } else {
            sameMode = " " + mode(old);
        }
        byte[] before = content(path, old);
        byte[] after = content(path, fresh);
        if (Arrays.equals(before, after)) {
            return;
        }
        line("index %s..%s%s"
                .formatted(
                        old == null ? BlobId.NONE : BlobId.of(before),
                        fresh == null ? BlobId.NONE : BlobId.of(after),
                        sameMode));
        String oldText = Text.of(before);
        String newText = Text.of(after);
        if (isBinary(oldText) || isBinary(newText)) {
            line("GIT binary patch");
            BinaryPatch.writeLiteral(after, out);
            BinaryPatch.writeLiteral(before, out);
        } else {
            String end = path.value().contains(" ") ? "\t" : "";
            line("--- " + (old == null ? "/dev/null" : oldName + end));
            line("+++ " + (fresh == null ? "/dev/null" : newName + end));
            hunks(Text.lines(oldText), Text.lines(newText));
        }
    }

    /** A patch may travel as a JSON string, which only UTF-8 survives. */
    private static boolean isBinary(String text) {
        return text.indexOf('\0') >= 0
                || Text.hasTooManyLines(text)
                || !Text.fromUnicode(Text.toUnicode(text)).equals(text);
    }

    private static String mode(@Nullable TreeFile file) {
        Kind kind = file == null ? Kind.REGULAR : file.kind();
        return kind == Kind.LINK ? "120000" : kind == Kind.EXECUTABLE ? "100755" : "100644";
    }

    private void hunks(List<String> old, List<String> fresh) {
        List<Change> changes = LineDiff.between(old, fresh);
        int first = 0;
        for (int i = 1; i <= changes.size(); i++) {
            if (i == changes.size()
                    || changes.get(i).oldFrom() - changes.get(i - 1).oldTo() > 2 * CONTEXT) {
                hunk(changes.subList(first, i), old, fresh);
                first = i;
            }
        }
    }

    private void hunk(List<Change> changes, List<String> old, List<String> fresh) {
        Change first = changes.get(0);
        Change last = changes.get(changes.size() - 1);
        int lead = Math.min(CONTEXT, first.oldFrom());
        int trail = Math.min(CONTEXT, old.size() - last.oldTo());
        line("@@ -" + range(first.oldFrom() - lead, last.oldTo() + trail) + " +"
                + range(first.newFrom() - lead, last.newTo() + trail) + " @@");
        int at = first.oldFrom() - lead;
        for (Change change : changes) {
            lines(' ', old.subList(at, change.oldFrom()));
            lines('-', old.subList(change.oldFrom(), change.oldTo()));
            lines('+', fresh.subList(change.newFrom(), change.newTo()));
            at = change.oldTo();
        }
        lines(' ', old.subList(at, at + trail));
    }

    private static String range(int from, int to) {
        return (from == to ? from : from + 1) + "," + (to - from);
    }

    private void lines(char sign, List<String> lines) {
        for (String line : lines) {
            out.append(sign).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
        }
    }

    private void line(String line) {
        out.append(line).append('\n');
    }
}
