package dev.fixproof.core.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.Map;
import java.util.TreeMap;

/** Trees and patches from text with one character for each byte. */
final class Samples {
    private Samples() {}

    /** Names and contents in turn. A name that ends in * is executable, and one that ends in @ a link. */
    static Tree tree(String... namesAndContents) {
        Map<RepoPath, TreeFile> files = new TreeMap<>();
        for (int i = 0; i < namesAndContents.length; i += 2) {
            String name = namesAndContents[i];
            TreeFile.Kind kind = name.endsWith("*")
                    ? TreeFile.Kind.EXECUTABLE
                    : name.endsWith("@") ? TreeFile.Kind.LINK : TreeFile.Kind.REGULAR;
            files.put(
                    new RepoPath(name.replaceAll("[*@]$", "")), TreeFile.of(kind, Text.bytes(namesAndContents[i + 1])));
        }
        return Tree.of(files);
    }

    static Map<String, String> contents(Tree tree) {
        Map<String, String> contents = new TreeMap<>();
        tree.files().forEach((path, file) -> contents.put(path + " " + file.kind(), Text.of(file.bytes())));
        return contents;
    }

    static PatchResult.Applied assertGives(Tree source, String patch, Tree expected) {
        PatchResult result = Patches.apply(source, Text.bytes(patch));
        assertThat(result).as(patch).isInstanceOf(PatchResult.Applied.class);
        PatchResult.Applied applied = (PatchResult.Applied) result;
        assertThat(contents(applied.tree())).as(patch).isEqualTo(contents(expected));
        return applied;
    }

    static void assertRefused(Tree source, String patch, String because) {
        assertThat(Patches.apply(source, Text.bytes(patch)))
                .isInstanceOfSatisfying(PatchResult.Refused.class, refused -> assertThat(refused.why())
                        .contains(because));
    }
}
