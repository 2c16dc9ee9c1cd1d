package dev.fixproof.api.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.page.Show;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListingTest {

    @Test
    void numbersBothSidesAndTakesNoCommentForAHeader() {
        String diff =
                "\uFEFFdiff --git a/q.sql b/q.sql\nindex 1..2 100644\n--- a/q.sql\n+++ b/q.sql\n@@ -7,2 +9,2 @@\n--- old\n+++ new\n same\n";
        assertThat(lines(diff.replace("\n", "\r\n")))
                .containsExactly(
                        "FILE null null q.sql",
                        "HUNK null null @@ -7,2 +9,2 @@",
                        "REMOVED 7 null -- old",
                        "ADDED null 9 ++ new",
                        "SAME 8 10 same");
    }

    @Test
    void showsEditsAsLines() {
        assertThat(lines("[{\"file\": \"a.py\", \"find\": \"x\\ny\", \"replace\": \"z\"}]"))
                .containsExactly(
                        "FILE null null a.py", "REMOVED null null x", "REMOVED null null y", "ADDED null null z");
    }

    @Test
    void saysWhenItShowsOnlyTheStart() {
        assertThat(Listing.ofPatch("+x\n".repeat(Listing.MOST_LINES).getBytes(UTF_8))
                        .cut())
                .isFalse();
        assertThat(Listing.ofPatch("+x\n".repeat(Listing.MOST_LINES + 1).getBytes(UTF_8))
                        .cut())
                .isTrue();
        assertThat(Listing.ofPatch("x".repeat(1 << 20).getBytes(UTF_8)).cut()).isTrue();
    }

    @Test
    void whatWouldReorderCodeIsSpelledOut() {
        assertThat(Show.visibly("a" + Character.toString(0x202E) + "b\tc\r\nd\re"))
                .isEqualTo("a‹U+202E›b\tc\r\nd‹U+000D›e");
    }

    private static List<String> lines(String patch) {
        return Listing.ofPatch(patch.getBytes(UTF_8)).lines().stream()
                .map(line -> "%s %s %s %s".formatted(line.kind(), line.before(), line.after(), line.text()))
                .toList();
    }
}
