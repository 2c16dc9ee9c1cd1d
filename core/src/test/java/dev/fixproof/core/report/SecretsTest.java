package dev.fixproof.core.report;

import static dev.fixproof.core.report.Imported.result;
import static dev.fixproof.core.report.Imported.sarif;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.report.Alert.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SecretsTest {

    static Stream<String> reportsOfASecret() {
        String quoting = result("R1", "a.py", 3, "key = hunter2", ",'fingerprints':{'id':'a.py:hunter2'}")
                .replace("Look here.", "Found hunter2.");
        return Stream.of(
                sarif(quoting, "{'id':'R1','properties':{'tags':['CWE-20','CWE-798']}}", ""),
                sarif(quoting, "{'id':'R1','properties':{'tags':['secret']}}", ""),
                sarif(quoting, "{'id':'R1','shortDescription':{'text':'Hard-coded password hunter2'}}", ""),
                sarif(quoting, "", "").replace("Lint", "Gitleaks"),
                sarif(quoting.replace("R1", "CKV_SECRET_6"), "", ""),
                """
                {'results':[{'test_id':'B105','filename':'a.py','line_number':3,'code':'3 key = hunter2',
                  'issue_text':'Possible hardcoded password: hunter2'}]}""",
                """
                {'results':[{'check_id':'generic.secrets.detected-jwt','path':'a.py','start':{'line':3},
                  'extra':{'message':'hunter2','lines':'hunter2','fingerprint':'hunter2_0'}}]}""",
                "{'Results':[{'Target':'a.py','Secrets':[{'RuleID':'pat','StartLine':3,'Match':'hunter2'}]}]}",
                """
                {'scan':{'type':'secret_detection'},'vulnerabilities':[{'name':'PAT','description':'hunter2',
                  'raw_source_code_extract':'hunter2','location':{'file':'a.py'}}]}""",
                "{'template-id':'api-key-exposure','matched-at':'https://example.com/?key=hunter2'}");
    }

    @ParameterizedTest
    @MethodSource("reportsOfASecret")
    void nothingOfASecretIsKeptNotEvenItsHash(String report) {
        Alert alert = Imported.of(report).only();

        assertThat(alert.kind()).isEqualTo(Kind.SECRET);
        assertThat(alert.toString()).doesNotContain("hunter2");
        assertThat(Imported.of(report.replace("hunter2", "swordfish")).only()).isEqualTo(alert);
    }

    @Test
    void anotherAlertOnASecretsLineDoesNotQuoteIt() {
        String results = String.join(
                ",",
                result("B501", "a.py", 3, "get(verify=False, password=hunter2)", ""),
                result("B106", "a.py", 3, "get(verify=False, password=hunter2)", ""),
                result("B501", "a.py", 4, "get(verify=False)", ""));

        assertThat(Imported.of(sarif(results, "", "")).alerts())
                .extracting(Alert::snippet)
                .containsExactly(null, null, "get(verify=False)");
    }

    @Test
    void anAdvisoryAboutAPackagesPasswordIsNoSecret() {
        assertThat(Imported.of(Samples.of(ReportFormat.TRIVY).replace("CWE-22", "CWE-798"))
                        .only()
                        .kind())
                .isEqualTo(Kind.DEPENDENCY);
    }

    @Test
    void anErrorDoesNotQuoteTheReport() {
        assertThatThrownBy(() -> Imported.of("{'results':[hunter2]}"))
                .hasMessageContaining("not valid JSON")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
