package dev.fixproof.core.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "tests/** tests/a/b.py true",
                "tests/** tests true",
                "tests/ tests/a true",
                "tests/** tests2/a false",
                "./out/*.xml out/a.xml true",
                "out/*.xml out/a/b.xml false",
                "*.py lib/a.py false",
                "**/conftest.py conftest.py true",
                "**/test/**/*.{js,ts} a/test/b/c.ts true",
                "t?st_[a-c].py test_b.py true",
                "[!a-c]* beta false",
                "a[b a[b true"
            })
    void matchesWholePaths(String pattern, String path, boolean expected) {
        assertThat(Glob.of(pattern).matches(new RepoPath(path))).isEqualTo(expected);
    }

    @Test
    void endsOnPatternsThatDefeatBacktracking() {
        assertThat(Glob.of("*a".repeat(100) + "b").matches(new RepoPath("a".repeat(250))))
                .isFalse();
        assertThat(Glob.of("**/a/".repeat(100) + "b").matches(new RepoPath("a/".repeat(500) + "a")))
                .isFalse();
        assertThatThrownBy(() -> Glob.of("{a,b}".repeat(30))).hasMessageContaining("alternatives");
    }
}
