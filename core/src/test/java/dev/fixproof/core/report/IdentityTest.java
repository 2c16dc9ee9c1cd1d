package dev.fixproof.core.report;

import static dev.fixproof.core.report.Imported.result;
import static dev.fixproof.core.report.Imported.sarif;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {

    private static List<String> identities(String... results) {
        return Imported.of(sarif(String.join(",", results), "", "")).identities();
    }

    @Test
    void aToolsFingerprintOutlivesAMoveAndAnEdit() {
        String fingerprint = ",'partialFingerprints':{'context/v1':'order-query-1'}";

        assertThat(identities(result("R", "a.py", 1, "run(q)", fingerprint)))
                .isEqualTo(identities(result("R", "a.py", 27, "run(query)", fingerprint)));
    }

    @Test
    void withoutOneTheContentDecidesWhateverItsIndentation() {
        List<String> before = identities(result("R", "a.py", 20, "run(q)", ""));

        assertThat(identities(result("R", "a.py", 27, "    run( q )", ""))).isEqualTo(before);
        assertThat(identities(result("R", "a.py", 20, "run(other)", ""))).isNotEqualTo(before);
        assertThat(identities(result("R", "b.py", 20, "run(q)", ""))).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'fingerprints':{'id':'a.py:LINE:R'}",
                "'fingerprints':{'id':'R-a.py-LINE'}",
                "'partialFingerprints':{'line':'LINE'}",
                "'partialFingerprints':{'commitSha':'abcLINEdef'}"
            })
    void aFingerprintThatHoldsTheLineOrTheCommitIsIgnored(String field) {
        assertThat(identities(result("R", "a.py", 20, "run(q)", "," + field.replace("LINE", "20"))))
                .isEqualTo(identities(result("R", "a.py", 27, "run(q)", "," + field.replace("LINE", "27"))));
    }

    @Test
    void howAnAccentASpaceOrALineNumberIsSpeltChangesNothing() {
        Alert plain = Imported.of(sarif(result("R", "a.py", 20, "café x", ""), "", ""))
                .only();
        String respelt = result("R", "a.py", 20, "cafe\\u0301\\u00a0x", "").replace(":20", ":20.0");

        assertThat(Imported.of(sarif(respelt, "", "")).only())
                .extracting(Alert::identity, Alert::line)
                .containsExactly(plain.identity(), 20);
    }

    @Test
    void requiresLoginIsNoFingerprint() {
        String placeholder = ",'fingerprints':{'matchBasedId/v1':'requires login'}";
        String second = result("R", "a.py", 9, "second()", placeholder);

        assertThat(identities(result("R", "a.py", 2, "first()", placeholder), second))
                .endsWith(identities(second).get(0));
        assertThat(Imported.of(Samples.of(ReportFormat.SEMGREP)).only().snippet())
                .isNull();
    }

    @Test
    void twoIdenticalLinesAreTwoFindingsInWhateverOrderTheyAreListed() {
        String upper = result("R", "a.py", 2, "run(q)", "");
        String lower = result("R", "a.py", 9, "run(q)", "");

        List<String> listed = identities(upper, lower);

        assertThat(listed).doesNotHaveDuplicates();
        assertThat(identities(lower, upper)).containsExactly(listed.get(1), listed.get(0));
    }

    @Test
    void aResultThatIsListedTwiceIsOneFinding() {
        String same = result("R", "a.py", 2, "run(q)", "");

        assertThat(identities(same, same))
                .hasSize(2)
                .containsOnly(identities(same).get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BANDIT      | 7 def find(q)     | 7 def search(q)
            SEMGREP     | 'line':12         | 'line':40
            GITLAB_SAST | :30               | :33
            TRIVY       | '1.0.0'           | '1.0.0-1'
            ZAP         | q=%3C             | q=other
            """)
    void whatChangesBetweenScansOfOneHoleLeavesItsIdentity(ReportFormat format, String before, String after) {
        String report = Samples.of(format);

        assertThat(report).contains(before);
        assertThat(Imported.of(report.replace(before, after)).identities())
                .isEqualTo(Imported.of(report).identities());
    }

    @Test
    void aNumberedSnippetLosesItsNumbersAndItsNeighbours() {
        assertThat(Imported.of(Samples.of(ReportFormat.BANDIT)).only().snippet())
                .isEqualTo("    run(q)");
        assertThat(identities(result("G1", "a.go", 5, "4: a\\n5: run(q)\\n6: b", "")))
                .isEqualTo(identities(result("G1", "a.go", 8, "7: c\\n8: run(q)\\n9: d", "")));
    }
}
