package dev.fixproof.cli.verify;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * One commit as the source, and the patch that turns it into another. Neither holds the kit.
 *
 * @param cautions what the person should know of how the commits were read
 */
record GitChange(Tree source, TreeFile patch, List<String> cautions) {

    static GitChange read(Path folder, String base, String head, Path kitPath, Kit kit) throws IOException {
        String kitPrefix = folder.toRealPath().relativize(Inputs.kitBeside(folder, kitPath)) + "/";
        GitRepository repository = new GitRepository(folder);
        Map<RepoPath, GitRepository.Entry> before = repository.list("--base", base);
        Map<RepoPath, GitRepository.Entry> after = repository.list("--head", head);
        Set<RepoPath> changed = new TreeSet<>(before.keySet());
        changed.addAll(after.keySet());
        changed.removeIf(path -> Objects.equals(before.get(path), after.get(path)));

        List<String> cautions = new ArrayList<>();
        if (changed.removeIf(path -> path.value().startsWith(kitPrefix))) {
            cautions.add(
                    "%s changes the kit. The proof uses the kit as it is on disk, in %s.".formatted(head, kitPath));
        }
        before.keySet().removeIf(path -> path.value().startsWith(kitPrefix));
        after.keySet().removeIf(path -> path.value().startsWith(kitPrefix));
        if (before.isEmpty()) {
            throw wrongCall("--base: %s has no files in %s.".formatted(base, folder));
        }
        for (Map<RepoPath, GitRepository.Entry> side : List.of(before, after)) {
            side.forEach((path, entry) -> {
                if (entry.isSubmodule() && changed.contains(path)) {
                    throw wrongCall("%s moves the submodule %s, which a patch can't express. ".formatted(head, path)
                            + "Check out %s with its submodules, and use --source and --patch.".formatted(base));
                }
            });
        }
        if (before.values().stream().anyMatch(GitRepository.Entry::isSubmodule)) {
            cautions.add("Submodules are empty folders in this proof.");
        }

        Tree baseTree = repository.read(before);
        Map<RepoPath, TreeFile> headFiles = new HashMap<>(baseTree.files());
        changed.forEach(headFiles::remove);
        after.keySet().retainAll(changed);
        headFiles.putAll(repository.read(after).files());

        Tree source = KitCopies.removeFrom(baseTree, kit);
        // Only what was a kit at the base is left out, or a new manifest could hide a folder of code from the proof.
        Tree patched = Tree.of(headFiles)
                .filter(path ->
                        source.files().containsKey(path) || !baseTree.files().containsKey(path));
        Set<RepoPath> differing = new TreeSet<>(source.files().keySet());
        differing.addAll(patched.files().keySet());
        differing.removeIf(
                path -> Objects.equals(source.files().get(path), patched.files().get(path)));
        byte[] patch = Patches.diff(source.filter(differing::contains), patched.filter(differing::contains));
        return new GitChange(source, TreeFile.of(TreeFile.Kind.REGULAR, patch), cautions);
    }
}
