package dev.fixproof.core.patch;

import static dev.fixproof.core.patch.Samples.assertGives;
import static dev.fixproof.core.patch.Samples.assertRefused;
import static dev.fixproof.core.patch.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.tree.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatchesTest {
    private static final Tree SOURCE = tree("src/f*", "one\ntwo\nthree\n");
    private static final Tree FIXED = tree("src/f*", "one\n2\nthree\n");
    private static final String HEADER = "--- a/src/f\n+++ b/src/f\n";
    private static final String BODY = " one\n-two\n+2\n three\n";
    private static final String HUNK = "@@ -1,3 +1,3 @@\n" + BODY;
    private static final String DIFF = HEADER + HUNK;

    @ParameterizedTest
    @CsvSource({
        "a/src/f, b/src/f",
        "src/f, src/f",
        "./src/f, ./src/f",
        "a/src/f, a/src/f",
        "src/f, b/src/f",
        "src/f.orig, src/f",
        "src/f, src/f.new",
        "../old/src/f, ./src/f",
        "/tmp/x/1.0/src/f, /tmp/y/fixed/src/f",
        "old/src/f 2026-01-02 10:00:00, new/src/f 2026-01-02 10:00:01",
        "v1/app/src/f\t2026-01-02 10:00:00 +0000, v2/app/src/f\t2026-01-02 10:00:01 +0000"
    })
    void findsTheFileWhateverItsTopFolders(String before, String after) {
        assertGives(SOURCE, "--- " + before + "\n+++ " + after + "\n" + HUNK, FIXED);
    }

    @Test
    void neverFallsBackOnAnotherFileOfTheSameName() {
        assertRefused(tree("f", "one\ntwo\nthree\n"), DIFF, "src/f is not a file");
        assertRefused(SOURCE, "--- a/src/f\n+++ b/src/g\n" + HUNK, "not clear");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"@@ -1,2 +1,2 @@", "@@ -1,9 +1,12 @@", "@@ -40,3 +40,3 @@", "@@", "@@ ... @@", "@@ -1 +1 @@"})
    void repairsCountsAndLineNumbersAndSaysSo(String header) {
        assertThat(assertGives(SOURCE, HEADER + header + "\n" + BODY, FIXED).repairs())
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Fix:\n\n- a list\n+ another\n\n```diff\n%s```\n- done\nOnly in production: nothing\n",
                "~~~\n%s\n~~~",
                "````patch\n%s",
                "%s   \n",
                "Here:\n%s\n- what changed\n- and why\n",
                "%s\n\n---\n\nThanks.\n",
                "Index: src/f\n=====\n%s",
                "%sOnly in b: .git\n",
                "\u00ef\u00bb\u00bf%s"
            })
    void passesOverProse(String around) {
        assertGives(SOURCE, around.formatted(DIFF), FIXED);
        assertGives(SOURCE, around.formatted(DIFF).replace("\n", "\r\n"), FIXED);
    }

    @Test
    void readsSeveralFencesAndIndentedOnes() {
        String second = "```diff\n--- /dev/null\n+++ b/new\n@@ -0,0 +1,2 @@\n+```\n+x\n```\n";
        assertGives(
                SOURCE,
                "1. First\n" + ("```diff\n" + DIFF + "```").indent(3) + "2. Then\n" + second,
                tree("src/f*", "one\n2\nthree\n", "new", "```\nx\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Only in new: helper.py\n",
                "Only in new: \u00c3\u0085.py\n",
                "Binary files old/logo.png and new/logo.png differ\n",
                "File old/x is a directory while file new/x is a regular file\n",
                "diff --git a/src/f b/src/f\nindex 1234567..89abcde 100644\nBinary files a/src/f and b/src/f differ\n",
                "diff --git a/src/f b/src/f\nindex 1234567..89abcde 100644\n",
                "diff --git a/m b/m\nnew file mode 160000\n",
                "diff --cc src/f\n",
                "def lost_its_space():\n+    added()\n",
                "\n```diff\n-one\n+1\n```\n"
            })
    void neverDropsAChangeThatItCannotMake(String rest) {
        assertRefused(SOURCE, DIFF + rest, "of the patch");
    }

    @Test
    void refusesWhatChangesNothingOrRunsBackwards() {
        assertRefused(SOURCE, "", "holds no change");
        assertRefused(SOURCE, "I could not fix it.", "holds no change");
        assertRefused(SOURCE, HEADER + "@@ -1 +1 @@\n-one\n+one\n", "changes nothing");
        assertRefused(FIXED, DIFF, "expects 'two' where line 2 is '2'");
        assertRefused(SOURCE, DIFF + HUNK, "same lines");
    }

    @Test
    void repeatedContextNeedsTheRightLineNumber() {
        Tree twice = tree("src/f", "a\nb\na\nb\n");
        assertGives(twice, HEADER + "@@ -3,2 +3,2 @@\n a\n-b\n+c\n", tree("src/f", "a\nb\na\nc\n"));
        assertRefused(twice, HEADER + "@@ -9,2 +9,2 @@\n a\n-b\n+c\n", "at line 1 and at line 3");
    }

    @Test
    void aLineNumberProvesNothingOnceAnEarlierOneWasWrong() {
        String patch = HEADER + "@@ -1 +1 @@\n-top\n+TOP\n@@ -4 +4 @@\n-x\n+y\n";
        assertRefused(tree("src/f", "new\ntop\n.\nx\nx\n"), patch, "fits at line 4 and at line 5");
    }

    @Test
    void keepsEndingsMarksAndForeignBytes() {
        assertGives(
                tree("src/f", Text.BOM + "one\r\ntwo\r\nthree\r\n\u00e9\u00ff"),
                DIFF,
                tree("src/f", Text.BOM + "one\r\n2\r\nthree\r\n\u00e9\u00ff"));
        assertGives(tree("src/f", "one\ntwo\nthree"), DIFF.strip(), tree("src/f", "one\n2\nthree"));
        assertGives(tree("src/f", "one"), HEADER + "@@ -1 +1,2 @@\n one\n+two\n", tree("src/f", "one\ntwo"));
    }

    @Test
    void tellsSqlCommentsFromFileHeaders() {
        assertGives(
                tree("q", "-- a\n.\nb\n"),
                "diff --git a/q b/q\n--- a/q\n+++ b/q\n@@ -1 +1 @@\n--- a\n+++ z\n@@ -3 +3 @@\n-b\n+c\n",
                tree("q", "++ z\n.\nc\n"));
    }

    @Test
    void aDeletionComparesContent() {
        String header = "--- a/src/f\n+++ /dev/null\n";
        assertGives(SOURCE, header + "@@ -1,3 +0,0 @@\n-one\n-two\n-three\n", Tree.EMPTY);
        assertRefused(SOURCE, header + "@@ -1,2 +0,0 @@\n-one\n-two\n", "holds more");
        assertRefused(SOURCE, "diff --git a/src/f b/src/f\ndeleted file mode 100755\n", "holds more");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b/../out", "/etc/out", "b/.git/hooks/x", "b/x/../../out", "\"b/\\056\\056/out\""})
    void staysInsideTheTree(String name) {
        assertRefused(SOURCE, DIFF + "--- /dev/null\n+++ " + name + "\n@@ -0,0 +1 @@\n+x\n", "not a path inside");
    }

    @Test
    void neverWritesThroughALinkOrMakesOneThatLeaves() {
        Tree linked = tree("up@", "/etc", "here@", ".");
        assertRefused(linked, "--- /dev/null\n+++ b/up/x\n@@ -0,0 +1 @@\n+x\n", "beneath");
        assertRefused(linked, "--- a/up\n+++ b/up\n@@ -1 +1 @@\n-/etc\n+x\n", "is a link");
        String link =
                "diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+%s\n\\ No newline\n";
        assertRefused(linked, link.replace("%s", "here/.."), "lead out");
        assertRefused(linked, link.replace("%s", "up/passwd"), "lead out");
        assertGives(linked, link.replace("%s", "here/x"), tree("up@", "/etc", "here@", ".", "l@", "here/x"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%s]", "%s", "{\"edits\": [%s]}", "Do this:\n```json\n[%s]\n```\nDone."})
    void appliesEditLists(String around) {
        String edit = "{\"file\": \"src/f\", \"find\": \"one\\ntwo\", \"replace\": \"one\\n2\"}";
        assertGives(SOURCE, around.formatted(edit), FIXED);
        assertGives(tree("src/f", "0\r\none\r\ntwo\r\n"), around.formatted(edit), tree("src/f", "0\r\none\r\n2\r\n"));
    }

    @Test
    void anEditMustMatchExactlyOnce() {
        Tree source = tree("f", "aaa");
        assertRefused(source, "[{\"file\": \"f\", \"find\": \"aa\", \"replace\": \"\"}]", "more than once");
        assertRefused(source, "[{\"file\": \"f\", \"find\": \"b\", \"replace\": \"\"}]", "is not there");
        assertRefused(source, "[{\"file\": \"f\", \"find\": \"aaa\"}]", "\"replace\"");
        assertRefused(source, "[{\"file\": \"f\", \"find\": \"aaa\", ", "not valid JSON");
        assertRefused(source, "[{\"file\": \"f\", \"find\": \"\", \"replace\": \"x\"}]", "exists");
        assertGives(source, "[{\"file\": \"g\", \"find\": \"\", \"replace\": \"x\"}]", tree("f", "aaa", "g", "x"));
    }

    @Test
    void refusesPastItsLimits() {
        assertRefused(SOURCE, " ".repeat(Patches.MAX_BYTES + 1), "larger than 32 MiB");
        assertRefused(SOURCE, "\n".repeat(Text.MAX_LINES + 1), "more than 2000000 lines");
        assertRefused(
                Tree.EMPTY,
                "diff --git a/x b/x\nnew file mode 100644\nGIT binary patch\nliteral 9999999999\n\n",
                "64 MiB");
    }
}
