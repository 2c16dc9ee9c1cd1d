package dev.fixproof.api.testing;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.Map;

/** A two-line shell program with a command injection, its kit and some patches: the quickest real proof. */
public final class Greeter {
    public static final String MANIFEST = """
            version: 1
            image: fixproof/python
            flag: {file: /tmp/secret.txt}
            attacks:
              - {name: semicolon, reported: true, run: [sh, greet.sh, "x; cat /tmp/secret.txt"]}
              - {name: substitution, run: [sh, greet.sh, "$(cat /tmp/secret.txt)"]}
            benign:
              - {name: a name, run: [sh, greet.sh, Ada]}
            """;

    public static final Tree SOURCE = tree("greet.sh", "# Greets.\neval \"echo Hello $1\"\n");
    public static final Tree KIT = tree("fixproof.yml", MANIFEST);

    /** Gives {@code verified}. */
    public static final String GOOD = replacing("echo \"Hello $1\"");

    /** Gives {@code attack-succeeded}: it stops the reported attack alone. */
    public static final String BAD = replacing("eval \"echo Hello ${1%%;*}\"");

    /** Gives {@code patch-does-not-apply}, with no container. */
    public static final String UNAPPLIABLE = "--- a/absent\n+++ b/absent\n@@ -1 +1 @@\n-a\n+b\n";

    /** Runs until it is cancelled. */
    public static final String ENDLESS = replacing("sleep 600");

    private Greeter() {}

    public static String replacing(String line) {
        return "--- a/greet.sh\n+++ b/greet.sh\n@@ -1,2 +1,2 @@\n # Greets.\n-eval \"echo Hello $1\"\n+" + line + "\n";
    }

    /** Paths and contents, in turn. */
    public static Tree tree(String... files) {
        Map<RepoPath, TreeFile> entries = new HashMap<>();
        for (int i = 0; i < files.length; i += 2) {
            entries.put(new RepoPath(files[i]), TreeFile.of(files[i + 1]));
        }
        return Tree.of(entries);
    }

    /** Opens a finding in the project {@code shop}, and returns its path: {@code /findings/ID}. */
    public static String bareFinding(Client admin) {
        return "/findings/"
                + admin.post(
                                "/projects/shop/findings",
                                Map.of(
                                        "title",
                                        "Command injection",
                                        "rule",
                                        "eval",
                                        "path",
                                        "greet.sh",
                                        "line",
                                        2,
                                        "cwe",
                                        "CWE-78",
                                        "severity",
                                        "high"))
                        .id();
    }

    /** As {@link #bareFinding}, with the source and the kit. */
    public static String finding(Client admin) {
        String finding = bareFinding(admin);
        admin.put(finding + "/source", SOURCE).expect(200);
        admin.put(finding + "/kit", KIT).expect(200);
        return finding;
    }

    /** Submits a patch, and returns its ended verification. */
    public static Reply prove(Client client, String finding, String patch) {
        return client.post(finding + "/patches?wait=120", Map.of("patch", patch))
                .expect(200);
    }
}
