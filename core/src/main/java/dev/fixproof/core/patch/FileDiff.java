package dev.fixproof.core.patch;

import dev.fixproof.core.tree.TreeFile.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a diff says of one file, filled in as it is read. Names are as written, with their top folders. */
final class FileDiff {
    enum Action {
        CHANGE,
        CREATE,
        DELETE,
        RENAME,
        COPY
    }

    final int patchLine;
    final int commit;
    final boolean fromGit;
    final List<Hunk> hunks = new ArrayList<>();

    Action action = Action.CHANGE;
    String oldName = "";
    String newName = "";
    String oldBlob = "";
    String newBlob = "";
    boolean timestamped;
    boolean link;
    boolean contentLeftOut;

    @Nullable
    Kind newKind;

    @Nullable
    BinaryPatch binary;

    FileDiff(int patchLine, int commit, boolean fromGit) {
        this.patchLine = patchLine;
        this.commit = commit;
        this.fromGit = fromGit;
    }

    boolean moves() {
        return action == Action.RENAME || action == Action.COPY;
    }
}
