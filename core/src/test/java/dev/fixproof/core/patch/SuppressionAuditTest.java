package dev.fixproof.core.patch;

import static dev.fixproof.core.patch.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressionAuditTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# nosec",
                "#nosec G204",
                "// #nosec",
                "# noqa: E501 # nosec",
                "// nosemgrep: a.b",
                "# nosem",
                "// NOSONAR",
                "// lgtm[js/xss]",
                "# codeql[py/sql-injection]",
                "#checkov:skip=CKV_AWS_20:why",
                "#tfsec:ignore:aws-s3",
                "@SuppressFBWarnings(\"SQL_INJECTION\")",
                "// eslint-disable-line security/detect-eval-with-expression",
                "# noqa: E501, S608",
                "//nolint:gosec",
                "# gitleaks:allow",
                "# pragma: allowlist secret",
                "// deepcode ignore Sqli: fine",
                "@SuppressWarnings(\"java:S2077\")",
                "\"security/detect-eval\": \"off\""
            })
    void findsANewMarker(String marker) {
        assertThat(added("app", "run(x)\n", "run(x) " + marker + "\n"))
                .singleElement()
                .asString()
                .startsWith("app:1: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# nanosec",
                "# nanoseconds",
                "+ nosecret",
                "# noqa: E501",
                "// eslint-disable-line no-console",
                "# type: ignore",
                "@SuppressWarnings(\"unchecked\")",
                "//nolint:errcheck",
                "// LGTM, thanks",
                "# pragma: no cover",
                "// nosemantics"
            })
    void otherWordsAreNoMarkers(String words) {
        assertThat(added("app", "run(x)\n", "run(x) " + words + "\n")).isEmpty();
    }

    @Test
    void aMarkerThatIsMovedEditedOrNarrowedIsNotNew() {
        String before = "a()\ndb = open(PATH, mode)  # nosec B108,B101\nb()\n";
        assertThat(added("app", before, "a()\nDB: str = other()  # nosec B108\nb()\n"))
                .isEmpty();
        assertThat(added("app", before, "b()\nc()\n  db = open(PATH, 'r') # nosec B108 it is ours\n"))
                .isEmpty();
        assertThat(added(tree("app", before), tree("lib/other", before))).isEmpty();
        assertThat(added("README.md", "", "Never write # nosec\n")).isEmpty();
    }

    @Test
    void aMarkerThatIsWidenedCopiedOrPutOnOtherCodeIsNew() {
        assertThat(added("app", "x()  # nosec B108\n", "x()  # nosec\n")).hasSize(1);
        assertThat(added("app", "x()  # nosec B108\n", "x()  # nosec B108, B608\n"))
                .hasSize(1);
        assertThat(added("app", "x()  # nosec\n", "x()  # nosec\nx()  # nosec\n"))
                .hasSize(1);
        assertThat(added("app", "tmp()  # nosec\nquery(q)\n", "tmp()\nquery(q)  # nosec\n"))
                .containsExactly("app:2: # nosec");
        assertThat(added("app", "// nosemgrep\ntmp()\nquery(q)\n", "tmp()\n// nosemgrep\nquery(q)\n"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            .trivyignore; CVE-1|; CVE-1|CVE-2|
            sub/.semgrepignore; # none|; *|
            .gitleaksignore; # none|; abc:app.py:key:3|
            .bandit; [bandit]|skips = B101|; [bandit]|skips = B101,B602|
            .bandit; [bandit]|; [bandit]|tests = B101|
            .snyk; version: v1|ignore: {}|; version: v1|ignore:|  SNYK-JS-A-1:|    - '*':|        reason: no|
            pyproject.toml; [tool.bandit]|skips = [|]|; [tool.bandit]|skips = [|  "B608",|]|
            pyproject.toml; [tool.ruff.lint]|ignore = ["E501"]|; [tool.ruff.lint]|ignore = ["E501", "S608"]|
            .github/codeql/config.yml; name: x|; name: x|paths-ignore:|- src|
            sonar-project.properties; sonar.sources=.|; sonar.sources=.|sonar.exclusions=app.py|
            osv-scanner.toml; # none|; [[IgnoredVulns]]|id = "GHSA-1"|
            dependency-check-suppressions.xml; <suppressions>|; <suppressions>|<cve>CVE-1</cve>|
            """)
    void anIgnoreEntryCountsWhenItComesAndNotWhenItGoes(String name, String fewer, String more) {
        assertThat(added(name, fewer.replace('|', '\n'), more.replace('|', '\n')))
                .isNotEmpty();
        assertThat(added(name, more.replace('|', '\n'), fewer.replace('|', '\n')))
                .isEmpty();
    }

    @Test
    void otherSettingsAreNoEntries() {
        assertThat(added(
                        "pyproject.toml",
                        "",
                        "[project]\ndependencies = [\"bandit\"]\n[tool.ruff]\nignore = [\"E501\"]\n"))
                .isEmpty();
        assertThat(added("package.json", "", "{\n \"dependencies\": {\n  \"ignore\": \"1\"\n }\n}\n"))
                .isEmpty();
        assertThat(added(".gitignore", "", "app.py\n")).isEmpty();
        assertThat(added(".trivyignore", "A\nB\n", "# sorted\r\nB\r\nA\r\n")).isEmpty();
        assertThat(added(Tree.EMPTY, tree(".bandit@", "settings"))).hasSize(1);
    }

    private static List<String> added(String name, String before, String after) {
        return added(tree(name, before), tree(name, after));
    }

    private static List<String> added(Tree before, Tree after) {
        Set<RepoPath> paths = new TreeSet<>(before.files().keySet());
        paths.addAll(after.files().keySet());
        return SuppressionAudit.added(before, after, List.copyOf(paths));
    }
}
