package dev.fixproof.core.report;

import static dev.fixproof.core.report.Imported.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fixproof.core.report.Alert.Dependency;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The payloads are written from each vendor's documentation. */
class AlertChangeTest {

    private static List<AlertChange> codeScanning(String action, String state, String ref) {
        return AlertChange.fromGitHub(stream("""
                {'action':'%s','ref':'%s','repository':{'id':7,'default_branch':'main'},
                 'alert':{'number':3,'state':'%s','updated_at':'2026-05-01T10:00:00Z','tool':{'name':'CodeQL'},
                   'rule':{'id':'js/xss','severity':'error','security_severity_level':'medium',
                     'tags':['external/cwe/cwe-079']},
                   'most_recent_instance':{'location':{'path':'a.js','start_line':4}}}}""".formatted(action, ref, state)));
    }

    @ParameterizedTest
    @CsvSource({
        "created, open, refs/heads/main, true",
        "appeared_in_branch, dismissed, refs/heads/side, false",
        "fixed, fixed, refs/heads/main, false",
        "fixed, open, refs/heads/side, true",
        "closed_by_user, dismissed, '', false",
        "reopened_by_user, open, '', true"
    })
    void aCodeScanningAlertFollowsItsActionAndState(String action, String state, String ref, boolean open) {
        AlertChange change = codeScanning(action, state, ref).get(0);

        assertThat(change.open()).isEqualTo(open);
        assertThat(change.at()).isEqualTo(Instant.parse("2026-05-01T10:00:00Z"));
        assertThat(change.alert())
                .isEqualTo(codeScanning("created", "open", "").get(0).alert())
                .extracting(Alert::rule, Alert::path, Alert::line, Alert::cwe, Alert::severity)
                .containsExactly("js/xss", "a.js", 4, "CWE-79", Severity.MEDIUM);
    }

    @Test
    void aDependabotAlertIsNotTheCodeAlertOfTheSameNumber() {
        Alert alert = AlertChange.fromGitHub(stream("""
                {'action':'created','repository':{'id':7},'alert':{'number':3,
                  'dependency':{'package':{'ecosystem':'pip','name':'tiny'},'manifest_path':'requirements.txt'},
                  'security_advisory':{'ghsa_id':'GHSA-aaaa','severity':'high','cwes':[{'cwe_id':'CWE-22'}]},
                  'security_vulnerability':{'first_patched_version':{'identifier':'1.2'}}}}""")).get(0).alert();

        assertThat(alert.dependency()).isEqualTo(new Dependency("tiny", null, "pkg:pypi/tiny", List.of("1.2")));
        assertThat(alert.identity())
                .isNotEqualTo(codeScanning("created", "open", "").get(0).alert().identity());
    }

    @Test
    void snykRemovesBeforeItAdds() {
        List<AlertChange> changes = AlertChange.fromSnyk(stream("""
                {'newIssues':[{'id':'SNYK-1','pkgName':'a','pkgVersions':['1.1'],'issueData':{'severity':'low'}}],
                 'removedIssues':[{'id':'SNYK-1','pkgName':'a','pkgVersions':['1.0']}],
                 'project':{'id':'p','name':'shop/web:app/package.json','type':'npm'}}"""));

        assertThat(changes)
                .extracting(AlertChange::open, change -> change.alert().path(), change -> change.alert()
                        .dependency()
                        .purl())
                .containsExactly(
                        tuple(false, "app/package.json", "pkg:npm/a@1.0"),
                        tuple(true, "app/package.json", "pkg:npm/a@1.1"));
        assertThat(changes.get(0).alert().identity())
                .isEqualTo(changes.get(1).alert().identity());
    }

    @Test
    void semgrepSendsAListOfFindingsWhoseSecretsAreDropped() {
        List<AlertChange> changes = AlertChange.fromSemgrep(stream("""
                [{'semgrep_finding':{'id':'a1','check_id':'sql','path':'a.py','line':9,'severity':2,'message':'Joined.',
                   'metadata':{'cwe':['CWE-89: SQL'],'impact':'HIGH'}}},
                 {'semgrep_finding':{'id':'b2','check_id':'jwt','message':'hunter2','metadata':{'cwe':['CWE-798']}}}]"""));

        assertThat(changes)
                .extracting(AlertChange::alert)
                .extracting(Alert::cwe, Alert::severity, Alert::message)
                .containsExactly(tuple("CWE-89", Severity.HIGH, "Joined."), tuple("CWE-798", Severity.UNKNOWN, null));
    }

    @ParameterizedTest
    @CsvSource({"detected, true", "confirmed, true", "resolved, false", "dismissed, false"})
    void aGitLabVulnerabilityFollowsItsState(String state, boolean open) {
        AlertChange change =
                AlertChange.fromGitLab(stream("""
                {'object_kind':'vulnerability','object_attributes':{'state':'%s','title':'Slow parse','severity':'high',
                  'url':'https://example.com/shop/-/security/vulnerabilities/1','report_type':'dependency_scanning',
                  'identifiers':[{'external_type':'cve','external_id':'CVE-2099-1'}],
                  'location':{'file':'Gemfile.lock','dependency':{'package':{'name':'xml'},'version':'3.3'}}}}""".formatted(state))).get(0);

        assertThat(change.open()).isEqualTo(open);
        assertThat(change.alert())
                .extracting(Alert::rule, Alert::kind)
                .containsExactly("CVE-2099-1", Alert.Kind.DEPENDENCY);
    }

    @Test
    void pingsAndUnknownEventsChangeNothing() {
        assertThat(codeScanning("assigned", "open", "")).isEmpty();
        assertThat(AlertChange.fromGitHub(stream("{'zen':'Hello','hook_id':1}")))
                .isEmpty();
        assertThat(AlertChange.fromSnyk(stream("{'webhookId':'1'}"))).isEmpty();
        assertThat(AlertChange.fromSemgrep(stream("{'semgrep_scan':{'id':1}}"))).isEmpty();
        assertThat(AlertChange.fromGitLab(stream("{'object_kind':'push'}"))).isEmpty();
    }
}
