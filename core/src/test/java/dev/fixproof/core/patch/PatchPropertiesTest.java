package dev.fixproof.core.patch;

import static dev.fixproof.core.patch.Samples.assertGives;
import static dev.fixproof.core.patch.Samples.contents;
import static dev.fixproof.core.patch.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class PatchPropertiesTest {

    @Provide
    Arbitrary<Tree> trees() {
        Arbitrary<String> content = Arbitraries.of(
                        "a\n",
                        "b\n",
                        "\n",
                        "a\r\n",
                        "\r\n",
                        "\r",
                        "c",
                        "-- x\n",
                        "++ y\n",
                        "- \n",
                        "```\n",
                        "@@ -1 +1 @@\n",
                        "\\ x\n",
                        " item\n",
                        "diff --git a/x b/x\n",
                        Text.BOM,
                        "2.39\n")
                .list()
                .ofMaxSize(25)
                .map(lines -> String.join("", lines));
        Arbitrary<String> any =
                Arbitraries.frequencyOf(Tuple.of(8, content), Tuple.of(1, content.map(text -> text + "\0\u00ff")));
        return Combinators.combine(
                        Arbitraries.of("f", "f*", "f/g"),
                        any,
                        Arbitraries.of("a/b c", "b/\u00e9\t", "x y*", "a/b c"),
                        any)
                .as((first, one, second, other) -> tree(first, one, second, other));
    }

    @Property(tries = 2000, seed = "1")
    void aDiffAppliesToGiveTheOtherTree(@ForAll("trees") Tree before, @ForAll("trees") Tree after) {
        Assume.that(!contents(before).equals(contents(after)));
        assertGives(before, Text.of(Patches.diff(before, after)), after);
    }

    @Property(tries = 300, seed = "2")
    void damagedHeadersGiveTheSameTree(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder old = new StringBuilder();
        StringBuilder fresh = new StringBuilder("first\n");
        for (int i = 0; i < 60; i++) {
            String line = i % 7 == 3 ? "\n" : "line " + i + "\n";
            old.append(line);
            fresh.append(random.nextInt(12) == 0 ? "" : line).append(random.nextInt(12) == 0 ? "new " + i + "\n" : "");
        }
        Tree before = tree("f", old.toString(), "g", old.toString());
        Tree after = tree("f", fresh.toString(), "g", fresh.toString());
        String damaged = Pattern.compile("(?m)^@@ .*")
                .matcher(Text.of(Patches.diff(before, after)))
                .replaceAll(header ->
                        "@@ -%d,%d +1,%d @@".formatted(random.nextInt(70), random.nextInt(12), random.nextInt(12)))
                .replace("\n \n", "\n\n");
        assertGives(before, random.nextBoolean() ? damaged : damaged.replaceAll("(?m)^(diff|index) .*\n", ""), after);
    }

    @Property(tries = 3000, seed = "3")
    void aMangledPatchIsAppliedOrRefusedAndNeverThrows(
            @ForAll("trees") Tree before, @ForAll("trees") Tree after, @ForAll long seed) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(Text.lines(Text.of(Patches.diff(before, after)) + "\n\n\n\n"));
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(lines.size());
            String line = lines.remove(at);
            int cut = random.nextInt(line.length() + 1);
            switch (random.nextInt(4)) {
                case 0 -> lines.add(random.nextInt(lines.size()), line);
                case 1 -> lines.add(at, line.substring(0, cut) + "\n");
                case 2 -> lines.add(at, line.substring(0, cut) + (char) random.nextInt(256) + line.substring(cut));
                default -> {}
            }
        }
        PatchResult result = Patches.apply(before, Text.bytes(String.join("", lines)));
        if (result instanceof PatchResult.Applied applied) {
            assertThat(contents(applied.tree())).isNotEqualTo(contents(before));
        } else {
            assertThat(((PatchResult.Refused) result).why()).isNotBlank();
        }
    }
}
