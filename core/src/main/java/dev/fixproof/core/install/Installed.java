package dev.fixproof.core.install;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of an install.
 *
 * @param files what it added or changed, to be laid over {@code /app}
 * @param failure why the code's dependencies do not install, as words that complete "the install ..."
 */
public record Installed(Tree files, String log, @Nullable String failure) {
    public static final Installed NOTHING = new Installed(Tree.EMPTY, "", null);

    /** Where in {@code /app} what it left in {@code /tmp}, which is HOME, is kept. */
    public static final String HOME_FOLDER = ".fixproof-home";

    /** Takes an archive's {@code app} and {@code tmp}. */
    static Installed from(Tree packed, Tree given, String log) {
        Map<RepoPath, TreeFile> files = new HashMap<>();
        packed.subtree("app").files().forEach((path, file) -> {
            TreeFile before = given.files().get(path);
            if (before == null
                    || before.kind() != file.kind()
                    || !before.sha256().equals(file.sha256())) {
                files.put(path, file);
            }
        });
        files.keySet().removeIf(path -> (path.value() + "/").startsWith(HOME_FOLDER + "/"));
        packed.subtree("tmp").files().forEach((path, file) -> files.put(new RepoPath(HOME_FOLDER + "/" + path), file));
        return new Installed(Tree.of(files), log, null);
    }
}
