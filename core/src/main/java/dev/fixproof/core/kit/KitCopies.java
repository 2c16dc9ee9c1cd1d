package dev.fixproof.core.kit;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps kits out of sources, where the code under test and its fixer could read them. */
public final class KitCopies {
    private static final Pattern SCRIPT = Pattern.compile("(?<![\\w.])/kit/([\\w./+@-]+)");

    private KitCopies() {}

    /**
     * The source without any folder that holds a manifest, and without a renamed copy of this kit. A manifest at the
     * root takes with it only this kit's own files, its backups, and the scripts that it names.
     */
    public static Tree removeFrom(Tree source, Kit kit) {
        TreeFile manifest = kit.files().file(Kit.MANIFEST).orElseThrow();
        Set<RepoPath> copies = new HashSet<>();
        source.file(Kit.MANIFEST).ifPresent(atRoot -> {
            copies.addAll(kit.files().files().keySet());
            copies.addAll(belongingTo(atRoot, source));
        });
        source.files().forEach((path, file) -> {
            if (isCopy(file, manifest)) {
                copies.add(path);
                copies.addAll(copiesBeside(path, source, kit));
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

    /** The manifest at the root may be another finding's, or an older one, whose checks are held out as well. */
    private static List<RepoPath> belongingTo(TreeFile atRoot, Tree source) {
        Set<String> scripts = SCRIPT.matcher(
                        atRoot.isFile() && atRoot.size() <= Manifest.MAX_BYTES ? atRoot.text() : "")
                .results()
                .map(script -> script.group(1))
                .collect(Collectors.toSet());
        return source.files().keySet().stream()
                .filter(path -> scripts.contains(path.value()) || path.value().contains(Kit.MANIFEST))
                .toList();
    }

    /** The overlay is no secret, and an empty file holds none. */
    private static List<RepoPath> copiesBeside(RepoPath renamed, Tree source, Kit kit) {
        String folder = renamed.value().substring(0, renamed.value().lastIndexOf('/') + 1);
        return kit.files().files().entrySet().stream()
                .filter(own ->
                        own.getValue().size() > 0 && !own.getKey().value().startsWith("overlay/"))
                .flatMap(own -> RepoPath.parse(folder + own.getKey().value()).stream()
                        .filter(path -> source.file(path.value())
                                .filter(file -> isCopy(file, own.getValue()))
                                .isPresent()))
                .toList();
    }

    private static boolean isCopy(TreeFile file, TreeFile original) {
        return file.size() == original.size() && file.sha256().equals(original.sha256());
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
