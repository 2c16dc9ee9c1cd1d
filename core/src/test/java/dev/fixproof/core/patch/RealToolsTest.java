package dev.fixproof.core.patch;

import static dev.fixproof.core.patch.Samples.assertGives;
import static dev.fixproof.core.patch.Samples.assertRefused;
import static dev.fixproof.core.patch.Samples.contents;
import static dev.fixproof.core.patch.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Patches as git and diff really write them. */
class RealToolsTest {
    private static final String LONG = numbered("line");
    private static final String MOVED = numbered("moved");
    private static final String NOISE = noise();
    private static final Tree OLD = tree(
            "main",
            LONG,
            "was here",
            MOVED,
            "caf\u00e9 \"1\"",
            "x\n",
            "gone",
            "bye",
            "run",
            "#!\n",
            "big.bin",
            NOISE,
            "turns",
            "file\n",
            "link@",
            "main",
            "empty",
            "",
            "crlf",
            "a\r\nb\r\n",
            "gone.bin",
            "\0\1");
    private static final Tree NEW = tree(
            "main",
            LONG + "more\n",
            "copy",
            LONG,
            "lib/is here",
            MOVED + "end",
            "caf\u00e9 \"1\"",
            "y\n",
            "run*",
            "#!\n",
            "big.bin",
            NOISE + "tail",
            "turns/inside",
            "folder\n",
            "link@",
            "run",
            "new empty",
            "",
            "crlf",
            "a\nb\n",
            "new.bin",
            "\0\2\3");
    private static final String REPOSITORY = "git init -q r && cd r && cp -a ../old/. . && git add -A"
            + " && git commit -qm old && git rm -rq . && cp -a ../new/. . && git add -A && git commit -qm new && ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                REPOSITORY + "git diff --binary -C HEAD~",
                REPOSITORY + "git diff --binary --no-prefix HEAD~",
                REPOSITORY + "git diff --binary --no-renames -U0 HEAD~",
                REPOSITORY + "git -c core.quotePath=false -c diff.mnemonicPrefix=true diff --binary HEAD~",
                REPOSITORY + "git show --binary --stat -p",
                REPOSITORY
                        + "git revert -n HEAD && git commit -qm back -m '- a list' && git cherry-pick HEAD~ >/dev/null"
                        + " && git format-patch -3 --stdout",
                "git diff --no-index --binary old new",
                "git diff --no-index --binary --no-prefix old new",
                "git diff --no-index --binary --no-prefix --no-renames old new"
            })
    void appliesWhatGitWrites(String command) throws Exception {
        assertThat(assertGives(OLD, run(OLD, NEW, command), NEW).repairs()).isEmpty();
    }

    @Test
    void appliesWhatDiffWritesUnlessItLeavesFilesOut() throws Exception {
        Tree before = tree("a b/f", LONG, "gone", "bye\n");
        Tree after = tree("a b/f", LONG + "more", "lib/new", "hello\n");
        assertGives(before, run(before, after, "TZ=EST5 diff -ruN old new"), after);
        assertRefused(before, run(Tree.EMPTY, Tree.EMPTY, "diff -ru old new"), "Only in");
    }

    @Test
    void aBinaryPatchNeedsTheFileThatItWasMadeFrom() throws Exception {
        String patch = run(tree("b", NOISE), tree("b", NOISE + "x"), "git diff --no-index --binary old new");
        assertThat(patch).contains("\ndelta ");
        assertRefused(tree("b", "y" + NOISE.substring(1)), patch, "not the file");
    }

    @Test
    void gitAppliesWhatFixproofWrites() throws Exception {
        Files.write(folder.resolve("ours.diff"), Patches.diff(OLD, NEW));
        run(OLD, NEW, "cd old && git apply --whitespace=nowarn ../ours.diff");
        assertThat(contents(Folders.read(folder.resolve("old")))).isEqualTo(contents(NEW));
    }

    private String run(Tree before, Tree after, String command) throws Exception {
        Folders.write(before, folder.resolve("old"));
        Folders.write(after, folder.resolve("new"));
        Files.writeString(folder.resolve("config"), "[user]\nname = Sam\nemail = sam@example.org\n");
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        shell.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        shell.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("config").toString());
        shell.environment().put("LC_ALL", "C");
        Process process = shell.start();
        String output = Text.of(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).isIn(0, 1);
        return output;
    }

    private static String numbered(String word) {
        return IntStream.range(0, 30).mapToObj(i -> word + " " + i + "\n").collect(Collectors.joining());
    }

    private static String noise() {
        byte[] bytes = new byte[70_000];
        new Random(1).nextBytes(bytes);
        return "\0" + Text.of(bytes);
    }
}
