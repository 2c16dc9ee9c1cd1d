package dev.fixproof.core.kit;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.Map;

/** Kits written in a test. */
public final class Kits {
    public static final String WEB = """
            version: 1
            image: fixproof/python
            target: {start: python3 app.py, port: 8000}
            flag: {file: /tmp/secret.txt}
            """;

    private Kits() {}

    /** Takes further files as a path and its text in turn. */
    public static Kit read(String manifest, String... files) {
        return KitReader.read(tree(files).overlay(tree(Kit.MANIFEST, manifest)));
    }

    public static Tree tree(String... pathsAndTexts) {
        Map<RepoPath, TreeFile> files = new HashMap<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.put(new RepoPath(pathsAndTexts[i]), TreeFile.of(pathsAndTexts[i + 1]));
        }
        return Tree.of(files);
    }
}
