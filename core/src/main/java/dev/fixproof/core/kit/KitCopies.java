package dev.fixproof.core.kit;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Keeps kits out of sources, where the code under test and its fixer could read them. */
public final class KitCopies {
    private KitCopies() {}

    /**
     * The source without any folder that holds a manifest, and without a renamed copy of this kit's manifest. A
     * manifest at the root takes only this kit's own files with it.
     */
    public static Tree removeFrom(Tree source, Kit kit) {
        TreeFile manifest = kit.files().file(Kit.MANIFEST).orElseThrow();
        Set<String> folders = new HashSet<>();
        Set<RepoPath> files = new HashSet<>();
        source.files().forEach((path, file) -> {
            if (path.value().equals(Kit.MANIFEST)) {
                files.add(path);
                files.addAll(kit.files().files().keySet());
            } else if (path.fileName().equals(Kit.MANIFEST)) {
                folders.add(path.value().substring(0, path.value().length() - Kit.MANIFEST.length()));
            } else if (file.size() == manifest.size() && Arrays.equals(file.bytes(), manifest.bytes())) {
                files.add(path);
            }
        });
        if (folders.isEmpty() && files.isEmpty()) {
            return source;
        }
        return source.filter(path -> !files.contains(path) && !liesIn(path.value(), folders));
    }

    private static boolean liesIn(String path, Set<String> folders) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (folders.contains(path.substring(0, slash + 1))) {
                return true;
            }
        }
        return false;
    }
}
