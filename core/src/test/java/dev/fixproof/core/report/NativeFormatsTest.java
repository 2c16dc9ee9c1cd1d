package dev.fixproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeFormatsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SARIF       | R1           | a.py                           | 3  | CWE-89  | HIGH     | CODE
            SEMGREP     | py.sql       | shop/db.py                     | 12 | CWE-89  | HIGH     | CODE
            BANDIT      | B608         | app.py                         | 8  | CWE-89  | MEDIUM   | CODE
            TRIVY       | CVE-2099-1   | package-lock.json              |    | CWE-22  | CRITICAL | DEPENDENCY
            GRYPE       | GHSA-aaaa    | lib/zip.jar                    |    |         | INFO     | DEPENDENCY
            OSV         | PYSEC-2099-1 | requirements.txt               |    | CWE-502 | HIGH     | DEPENDENCY
            SNYK        | SNYK-JS-A-1  | web/package.json               |    | CWE-400 | MEDIUM   | DEPENDENCY
            GITLAB_SAST | java.xss     | src/Page.java                  | 30 | CWE-79  | HIGH     | CODE
            ZAP         | 40012        | https://example.com/find?q=%3C |    | CWE-79  | HIGH     | DYNAMIC
            NUCLEI      | open-path    | https://example.com/get        |    | CWE-22  | HIGH     | DYNAMIC
            """)
    void eachFormatIsRecognisedAndRead(
            ReportFormat format, String rule, String path, Integer line, String cwe, Severity severity, Kind kind) {
        Imported report = Imported.of(Samples.of(format));

        assertThat(report.summary().format()).isEqualTo(format);
        assertThat(report.summary().complete()).isTrue();
        assertThat(report.only())
                .extracting(Alert::rule, Alert::path, Alert::line, Alert::cwe, Alert::severity, Alert::kind)
                .containsExactly(rule, path, line, cwe, severity, kind);
    }

    @ParameterizedTest
    @EnumSource
    void whatFixproofPrintsReadsBackTheSameButIsNoFullScan(ReportFormat format) {
        Alert alert = Imported.of(Samples.of(format)).only();

        Imported again = Imported.of(Json.mapper().writeValueAsBytes(alert));

        assertThat(again.only()).isEqualTo(alert);
        assertThat(again.summary().complete()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "TRIVY, @shop/zip, 1.0.0, pkg:npm/%40shop/zip@1.0.0, 1.0.1 2.0.1",
        "GRYPE, zip, 2.1.0, pkg:maven/com.example/zip@2.1.0, 2.1.1",
        "OSV, Tiny_Yaml, 5.1, pkg:pypi/tiny-yaml@5.1, 5.4",
        "SNYK, a, 0.2.0, pkg:npm/a@0.2.0, 0.2.4"
    })
    void thePackageAndItsFixesAreKept(ReportFormat format, String name, String version, String purl, String fixed) {
        assertThat(Imported.of(Samples.of(format)).only().dependency())
                .isEqualTo(new Dependency(name, version, purl, List.of(fixed.split(" ", -1))));
    }

    @Test
    void aRecordedRequestIsKeptWithoutItsCredentials() {
        assertThat(Imported.of(Samples.of(ReportFormat.ZAP)).only().request())
                .isEqualTo(new Request(
                        "GET", "https://example.com/find?q=%3C", "q", "<script>", Map.of("Accept", "text/html"), null));
        assertThat(Imported.of(Samples.of(ReportFormat.NUCLEI)).only().request())
                .isEqualTo(new Request(
                        "POST", "https://example.com/get", null, null, Map.of("Host", "example.com"), "file=../x"));
    }

    @Test
    void aNulCharacterIsDroppedAndItsFindingKept() {
        Alert alert = Imported.of(Samples.of(ReportFormat.GRYPE).replace("'2.1.0'", "'2.1.0\\u0000'"))
                .only();

        assertThat(alert.dependency().version()).isEqualTo("2.1.0");
    }

    @Test
    void onlyFailedMisconfigurationsCount() {
        Alert alert = Imported.of("""
                {'Results':[{'Misconfigurations':[{'ID':'OK','Status':'PASS'},
                  {'ID':'AWS-1','Status':'FAIL','CauseMetadata':{'StartLine':4}}],'Target':'main.tf'}]}""").only();

        assertThat(alert)
                .extracting(Alert::rule, Alert::path, Alert::line, Alert::kind)
                .containsExactly("AWS-1", "main.tf", 4, Kind.CONFIGURATION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'results':[],'errors':[],'paths':{}}               | SEMGREP
            {'errors':[],'metrics':{},'results':[]}             | BANDIT
            {'results':null,'experimental_config':{}}           | OSV
            {'SchemaVersion':2,'ArtifactName':'.'}              | TRIVY
            [{'vulnerabilities':[],'ok':true}]                  | SNYK
            {'vulnerabilities':[],'scan':{'status':'success'}}  | GITLAB_SAST
            """)
    void aCleanScanIsRecognisedWithNoResultToGoBy(String report, ReportFormat format) {
        assertThat(Imported.of(report).summary())
                .extracting(ScanSummary::format, ScanSummary::found, ScanSummary::complete)
                .containsExactly(format, 0, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'results':[],'metrics':{},'errors':[{'filename':'a.py','reason':'syntax error'}]}",
                "{'results':[],'errors':[{'level':'warn','type':'Timeout','path':'a.py'}]}",
                "{'results':[],'errors':[{'level':'warn','type':['PartialParsing',[]],'path':'a.py'}]}",
                "{'results':[],'errors':[{'level':'error','type':'InvalidRuleSchemaError'}]}",
                "[{'vulnerabilities':[],'ok':true},{'ok':false,'error':'no lockfile'}]",
                "{'vulnerabilities':[],'scan':{'status':'failure'}}",
                "{'matches':null}",
                "{'@programName':'ZAP','site':[]}",
                "{'template-id':'t','matcher-status':false,'error':'connection refused'}"
            })
    void aScanThatSkippedAnythingIsNotComplete(String report) {
        assertThat(Imported.of(report).summary().complete()).isFalse();
    }
}
