package dev.fixproof.core.kit;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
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
        Set<RepoPath> copies = new HashSet<>();
        if (source.file(Kit.MANIFEST).isPresent()) {
            copies.addAll(kit.files().files().keySet());
        }
        source.files().forEach((path, file) -> {
            if (file.size() == manifest.size() && file.sha256().equals(manifest.sha256())) {
                copies.add(path);
            }
        });
        Tree withoutFolders = removeFolders(source);
        return copies.isEmpty() ? withoutFolders : withoutFolders.filter(path -> !copies.contains(path));
    }

    /** What can be left out without knowing the kit: every folder that holds a manifest. */
    public static Tree removeFolders(Tree source) {
        Set<String> folders = new HashSet<>();
        for (RepoPath path : source.files().keySet()) {
            if (path.fileName().equals(Kit.MANIFEST)) {
                folders.add(path.value().substring(0, path.value().length() - Kit.MANIFEST.length()));
            }
        }
        return folders.isEmpty()
                ? source
                : source.filter(path -> !path.value().equals(Kit.MANIFEST) && !liesIn(path.value(), folders));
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
