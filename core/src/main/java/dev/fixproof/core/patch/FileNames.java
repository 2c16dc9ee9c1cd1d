package dev.fixproof.core.patch;

import dev.fixproof.core.patch.FileDiff.Action;
import dev.fixproof.core.tree.RepoPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns the names in a diff into paths in the source.
 *
 * <p>Where a file has two names, what they share is its path and the rest is the two top folders. A new or deleted
 * file may have only one name, so the top folders are learnt from the whole patch first.
 */
final class FileNames {
    private static final int MAX_EXTRA_DEPTH = 16;

    private final Draft draft;
    private final Set<String> tops = new HashSet<>();
    private final int extraDepth;
    private final boolean gitWithoutPrefixes;

    FileNames(List<FileDiff> files, Draft draft, Ledger ledger) {
        this.draft = draft;
        List<FileDiff> changed =
                files.stream().filter(file -> file.action == Action.CHANGE).toList();
        for (FileDiff file : files) {
            int shared = sharedEnd(file.oldName, file.newName).length();
            if (shared > 0 && !file.moves()) {
                tops.add(file.oldName.substring(0, file.oldName.length() - shared));
                tops.add(file.newName.substring(0, file.newName.length() - shared));
            }
        }
        tops.remove("");
        gitWithoutPrefixes = tops.isEmpty() && changed.stream().anyMatch(file -> draft.has(file.newName));
        extraDepth = extraDepth(changed);
        if (extraDepth > 0) {
            ledger.repaired("took " + extraDepth + " more of the leading folders off each name");
        }
    }

    /** The whole names at the end of both paths. */
    static String sharedEnd(String one, String other) {
        int shared = 0;
        for (int length = 1; length <= Math.min(one.length(), other.length()); length++) {
            if (one.charAt(one.length() - length) != other.charAt(other.length() - length)) {
                break;
            } else if (startsName(one, one.length() - length) && startsName(other, other.length() - length)) {
                shared = length;
            }
        }
        return one.substring(one.length() - shared);
    }

    private static boolean startsName(String path, int at) {
        return at == 0 || path.charAt(at - 1) == '/';
    }

    /** The file that is changed, created or deleted. */
    RepoPath of(FileDiff file) {
        String shared = sharedEnd(file.oldName, file.newName);
        String name = file.action == Action.DELETE ? file.oldName : file.newName;
        if (file.action != Action.CHANGE) {
            return Draft.path(deeper(withoutTop(name, file), extraDepth));
        } else if (file.oldName.equals(file.newName)) {
            return Draft.path(draft.has(name) ? name : withoutTop(name, file));
        } else if (shared.isEmpty()) {
            return eitherName(file);
        }
        // With "a/src/x.py" and "b/lib/x.py", or "src/x.py" and "lib/x.py", the shared end may be a third file.
        if (!file.timestamped && !file.fromGit && !isPrefixed(file.oldName, shared) && draft.has(plain(file.oldName))) {
            return eitherName(file);
        }
        return Draft.path(deeper(shared, extraDepth));
    }

    /** Git writes the names of a rename or a copy with no prefix, but with the folders given to --no-index. */
    RepoPath moved(FileDiff file, String name) {
        if (draft.has(file.oldName)) {
            return Draft.path(name);
        }
        String prefixed = (name.equals(file.oldName) ? "a/" : "b/") + name;
        return Draft.path(longestTop(prefixed) > 2 ? prefixed.substring(longestTop(prefixed)) : withoutTop(name, file));
    }

    /** As in "diff -u app.py.orig app.py": the one of the two that the source has. */
    private RepoPath eitherName(FileDiff file) {
        String before = plain(file.oldName);
        String after = plain(file.newName);
        boolean backup = before.startsWith(after) && draft.has(after);
        boolean mayBeRename = file.fromGit || !after.equals(file.newName);
        if (!backup && (mayBeRename || draft.has(before) == draft.has(after))) {
            throw Refusal.atLine(
                    file.patchLine,
                    "it is not clear whether '%s' or '%s' is to be changed. For a rename, use git diff."
                            .formatted(before, after));
        }
        return Draft.path(draft.has(after) ? after : before);
    }

    private String withoutTop(String name, FileDiff file) {
        int top = longestTop(name);
        if (top > 0) {
            return name.substring(top);
        }
        boolean realFolder = !plain(name).equals(name)
                && (file.fromGit
                        ? gitWithoutPrefixes || draft.hasFolder(name.substring(0, 1))
                        : gitWithoutPrefixes && draft.hasFolder(name.substring(0, 1)));
        return realFolder ? name : plain(name);
    }

    private int longestTop(String name) {
        int slash = name.length() > RepoPath.MAX_LENGTH ? -1 : name.lastIndexOf('/');
        while (slash >= 0 && !tops.contains(name.substring(0, slash + 1))) {
            slash = name.lastIndexOf('/', slash - 1);
        }
        return slash + 1;
    }

    /** "diff -ru v1/src v2/src" shares more than the source's paths. Only a depth that fits every file will do. */
    private int extraDepth(List<FileDiff> changed) {
        List<String> shared = changed.stream()
                .map(file -> sharedEnd(file.oldName, file.newName))
                .toList();
        if (changed.isEmpty()
                || !changed.stream().allMatch(file -> file.timestamped)
                || shared.stream()
                        .anyMatch(
                                name -> draft.has(name) || RepoPath.parse(name).isEmpty())) {
            return 0;
        }
        for (int depth = 1; depth <= MAX_EXTRA_DEPTH; depth++) {
            int tried = depth;
            if (shared.stream().allMatch(name -> draft.has(deeper(name, tried)))) {
                return depth;
            }
        }
        return 0;
    }

    private static String deeper(String name, int depth) {
        String[] parts = name.split("/", depth + 1);
        return parts.length > depth ? parts[depth] : "";
    }

    private static boolean isPrefixed(String name, String shared) {
        return name.equals(shared) || name.equals("./" + shared) || plain(name).equals(shared);
    }

    private static String plain(String name) {
        return name.startsWith("a/") || name.startsWith("b/") ? name.substring(2) : name;
    }
}
