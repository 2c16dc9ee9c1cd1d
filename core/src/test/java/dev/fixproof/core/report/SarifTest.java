package dev.fixproof.core.report;

import static dev.fixproof.core.report.Imported.result;
import static dev.fixproof.core.report.Imported.sarif;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SarifTest {
    private static final String ONE = result("R1", "a.py", 3, "x", "");

    @Test
    void aRuleInAnExtensionSuppliesItsCweAndScore() {
        Alert alert = Imported.of("""
                {'runs':[{'results':[{'rule':{'index':0,'toolComponent':{'index':1}},'message':{'text':'m'}}],
                  'tool':{'driver':{'name':'Lint','rules':[{'id':'own'}]},'extensions':[{'rules':[{'id':'style'}]},
                    {'rules':[{'id':'load','properties':{'tags':['external/cwe/cwe-502'],'security-severity':'9.0'}}]}
                  ]}}]}""").only();

        assertThat(alert)
                .extracting(Alert::rule, Alert::cwe, Alert::severity)
                .containsExactly("load", "CWE-502", Severity.CRITICAL);
    }

    @Test
    void anIndexThatContradictsTheIdLoses() {
        String rules = "{'id':'R0','properties':{'cwe':'CWE-1'}},{'id':'R1','properties':{'cwe':'CWE-089: SQL'}}";

        assertThat(Imported.of(sarif(result("R1", "a", 1, "x", ",'ruleIndex':0"), rules, ""))
                        .only()
                        .cwe())
                .isEqualTo("CWE-89");
    }

    @Test
    void aCweComesFromTheCweTaxonomyBeforeAnyTag() {
        String rule = """
                {'id':'R1','properties':{'tags':['CWE-20']},'relationships':[
                  {'target':{'id':'7','toolComponent':{'name':'OWASP'}}},
                  {'target':{'id':'79','toolComponent':{'name':'CWE'}}}]}""";

        assertThat(Imported.of(sarif(ONE, rule, "")).only().cwe()).isEqualTo("CWE-79");
    }

    @Test
    void aMessageIsBuiltFromItsIdAndArguments() {
        String report = sarif(
                "{'ruleId':'R1','message':{'id':'flow','arguments':['$name','open']}}",
                "{'id':'R1','messageStrings':{'flow':{'text':'{1} takes {0}; keep it in {{root}}.'}}}",
                "");

        assertThat(Imported.of(report).only().message()).isEqualTo("open takes $name; keep it in {root}.");
    }

    @Test
    void aPathFollowsItsChainOfBasesUpToTheSourceRoot() {
        String report = sarif(
                ONE.replace("'a.py'", "'src/A.kt','uriBaseId':'PART'"),
                "",
                ",'originalUriBaseIds':{'PART':{'uri':'billing/','uriBaseId':'TOP'},'TOP':{'uri':'file:///ci/job/'}}");

        assertThat(Imported.of(report).only().path()).isEqualTo("billing/src/A.kt");
    }

    @Test
    void basesThatReferToEachOtherEnd() {
        String report = sarif(
                ONE.replace("'a.py'", "'a.py','uriBaseId':'A'"),
                "",
                ",'originalUriBaseIds':{'A':{'uriBaseId':'B'},'B':{'uriBaseId':'A'}}");

        assertThat(Imported.of(report).only().path()).isEqualTo("a.py");
    }

    @ParameterizedTest
    @CsvSource({
        "old%20code/c++/men%C3%BC%2520.cc, old code/c++/menü%20.cc",
        "100%.js, 100%.js",
        "./src\\\\a.js, src/a.js",
        "file:///C:/dev/a.js, C:/dev/a.js",
        "file:///src/a.js, /src/a.js",
        "file:///ci/job/src/a.js, src/a.js",
        "https://example.com/a%20b, https://example.com/a%20b"
    })
    void aUriIsDecodedOnce(String uri, String path) {
        String report =
                sarif(result("R1", uri, 1, "x", ""), "", ",'originalUriBaseIds':{'TOP':{'uri':'file:///ci/job/'}}");

        assertThat(Imported.of(report).only().path()).isEqualTo(path);
    }

    @Test
    void aLocationMayNameItsArtifactByIndex() {
        String report =
                sarif(ONE.replace("'uri':'a.py'", "'index':1"), "", ",'artifacts':[{},{'location':{'uri':'b.py'}}]");

        assertThat(Imported.of(report).only().path()).isEqualTo("b.py");
    }

    @Test
    void resultsWithNoFileAreFindingsAllTheSame() {
        Imported report = Imported.of(sarif("""
                {'ruleId':'A','message':{'text':'m'}}, {'ruleId':'B','message':{'text':'m'},'locations':[]},
                {'ruleId':'C','message':{'text':'m'},'locations':[{'logicalLocations':[{'name':'f'}]}]}""", "", ""));

        assertThat(report.alerts()).extracting(Alert::rule).containsExactly("A", "B", "C");
        assertThat(report.alerts()).allMatch(alert -> alert.path() == null && alert.line() == null);
    }

    @Test
    void theLevelIsTheResultsThenTheRulesThenWarning() {
        String results =
                String.join(",", ONE, result("R2", "a", 1, "x", ""), result("R1", "b", 1, "x", ",'level':'note'"));

        assertThat(Imported.of(sarif(results, "{'id':'R1','defaultConfiguration':{'level':'error'}}", ""))
                        .alerts())
                .extracting(Alert::severity)
                .containsExactly(Severity.HIGH, Severity.MEDIUM, Severity.LOW);
    }

    @ParameterizedTest
    @CsvSource({"9.0, CRITICAL", "8.9, HIGH", "7, HIGH", "4.0, MEDIUM", "0.1, LOW", "0.0, HIGH", "undefined, HIGH"})
    void aScoreOutranksTheLevel(String score, Severity severity) {
        String rule = "{'id':'R1','properties':{'security-severity':'" + score + "'}}";

        assertThat(Imported.of(sarif(result("R1", "a", 1, "x", ",'level':'error'"), rule, ""))
                        .only()
                        .severity())
                .isEqualTo(severity);
    }

    @Test
    void passesAreNoFindingsButSuppressedResultsAre() {
        String results = result("R1", "a", 1, "x", ",'kind':'pass'") + ","
                + result("R2", "a", 1, "x", ",'suppressions':[{'kind':'inSource'}]");

        assertThat(Imported.of(sarif(results, "", "")).only())
                .extracting(Alert::rule, Alert::suppressed)
                .containsExactly("R2", true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'runs':[]}",
                "{'runs':[{'results':null}]}",
                "{'runs':[{}]}",
                "{'runs':[{'results':[],'invocations':[{'executionSuccessful':false}]}]}",
                "{'runs':[{'results':[],'invocations':[{'toolExecutionNotifications':[{'level':'error'}]}]}]}",
                "{'runs':[{'results':[]},{'results':null},{'results':[]}]}"
            })
    void aScanThatFailedOrNeverRanIsNotComplete(String report) {
        assertThat(Imported.of(report).summary().complete()).isFalse();
    }

    @Test
    void anEmptyListOfResultsIsACleanScanOfItsCategory() {
        ScanSummary summary = Imported.of(sarif("", "", ",'automationDetails':{'id':'nightly/java/42'}"))
                .summary();

        assertThat(summary.complete()).isTrue();
        assertThat(summary.scans()).containsExactly(new Scan("Lint", "nightly/java", null));
    }

    @Test
    void aPackageIsReadFromTheProseOfADependencyScanner() {
        Alert alert = Imported.of(sarif("""
                {'ruleId':'CVE-2099-1','message':{'text':
                  'Package: tinyzip\\nInstalled Version: 1.0\\nSeverity: LOW\\nFixed Version: 1.1, 2.0\\n'}}""", "", "")).only();

        assertThat(alert.kind()).isEqualTo(Kind.DEPENDENCY);
        assertThat(alert.dependency()).isEqualTo(new Dependency("tinyzip", "1.0", null, List.of("1.1", "2.0")));
    }
}
