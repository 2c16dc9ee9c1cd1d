package dev.fixproof.core.patch;

import dev.fixproof.core.patch.FileDiff.Action;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.util.List;

/** Carries out each file's diff in turn: creations, deletions, renames, copies and changes. */
final class DiffApplier {
    private static final TreeFile NOTHING = TreeFile.of("");

    private final Draft draft;
    private final List<FileDiff> files;
    private final Ledger ledger;
    private final FileNames names;

    DiffApplier(Draft draft, List<FileDiff> files, Ledger ledger) {
        this.draft = draft;
        this.files = files;
        this.ledger = ledger;
        this.names = new FileNames(files, draft, ledger);
    }

    void apply() {
        int commit = 0;
        for (FileDiff file : files) {
            if (file.commit != commit) {
                commit = file.commit;
                draft.beginCommit();
            }
            switch (file.action) {
                case CREATE -> create(names.of(file), NOTHING, file);
                case DELETE -> delete(names.of(file), file);
                case RENAME, COPY -> move(names.moved(file, file.oldName), names.moved(file, file.newName), file);
                case CHANGE -> change(names.of(file), file);
            }
        }
    }

    private void create(RepoPath path, TreeFile from, FileDiff file) {
        if (draft.has(path.value())) {
            throw Refusal.atLine(file.patchLine, "%s is to be a new file, but the source has it.".formatted(path));
        }
        draft.put(path, patched(path, from, file));
    }

    private void delete(RepoPath path, FileDiff file) {
        TreeFile old = draft.existing(path);
        boolean showsNoContent = file.hunks.isEmpty() && file.binary == null;
        boolean whole = showsNoContent
                ? (old.size() == 0 || BlobId.names(file.oldBlob, draft.read(path, old)))
                : isEmpty(patched(path, old, file));
        if (!whole) {
            throw Refusal.atLine(
                    file.patchLine, "%s is to be deleted, but holds more than the patch says.".formatted(path));
        }
        draft.remove(path);
    }

    private static boolean isEmpty(TreeFile file) {
        return file.size() <= Text.BOM.length()
                && Text.of(file.bytes()).replace(Text.BOM, "").isEmpty();
    }

    private void move(RepoPath from, RepoPath to, FileDiff file) {
        TreeFile old = file.action == Action.COPY ? draft.asCommitFoundIt(from) : draft.existing(from);
        if (file.action == Action.RENAME) {
            draft.remove(from);
        }
        create(to, old, file);
    }

    private void change(RepoPath path, FileDiff file) {
        if (file.hunks.isEmpty() && file.binary == null && file.newKind == null && !file.contentLeftOut) {
            throw Refusal.atLine(file.patchLine, "no hunk follows the header of %s.".formatted(path));
        }
        boolean onlyAdds = file.hunks.size() == 1
                && file.hunks.get(0).start() == 0
                && file.hunks.get(0).oldLines().isEmpty();
        if (onlyAdds && !draft.has(path.value())) {
            create(path, NOTHING, file);
        } else {
            draft.put(path, patched(path, draft.existing(path), file));
        }
    }

    private TreeFile patched(RepoPath path, TreeFile old, FileDiff file) {
        Kind kind = file.newKind == null ? old.kind() : file.newKind;
        if (file.contentLeftOut) {
            throw Refusal.atLine(
                    file.patchLine,
                    "the content of %s is left out. Make the patch with git diff --binary.".formatted(path));
        }
        if (file.action != Action.CREATE && (kind == Kind.LINK) != (old.kind() == Kind.LINK)) {
            throw Refusal.atLine(file.patchLine, "a mode cannot turn %s into a link, or out of one.".formatted(path));
        }
        if (file.hunks.isEmpty() && file.binary == null) {
            return new TreeFile(kind, old.size(), old.content());
        }
        if (file.link != (kind == Kind.LINK)) {
            throw Refusal.atLine(
                    file.patchLine, "%s is a link in only one of the source and the patch.".formatted(path));
        }
        byte[] bytes = draft.read(path, old);
        if (file.binary == null) {
            return TreeFile.of(kind, Text.bytes(new HunkApplier(path, ledger).apply(Text.of(bytes), file.hunks)));
        }
        // Binary content has no context, so the blob ids stand in for it.
        if (!file.hunks.isEmpty() || (file.action != Action.CREATE && !BlobId.names(file.oldBlob, bytes))) {
            throw Refusal.atLine(
                    file.patchLine, "%s is not the file that this binary patch was made from.".formatted(path));
        }
        byte[] result = file.binary.apply(bytes, ledger);
        if (file.action != Action.DELETE && !BlobId.names(file.newBlob, result)) {
            throw Refusal.atLine(file.patchLine, "the binary patch of %s is damaged.".formatted(path));
        }
        return TreeFile.of(kind, result);
    }
}
