package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.List;

/** Semgrep's {@code semgrep_finding} objects. It sends one on first detection, and never says that one is gone. */
final class SemgrepEvents {
    private static final Scan SCAN = new Scan("Semgrep", AlertChange.CATEGORY, null);

    private SemgrepEvents() {}

    static List<AlertChange> read(Document body) {
        List<AlertChange> changes = new ArrayList<>();
        body.walk()
                .on(
                        "semgrep_finding",
                        (finding, place) -> changes.add(body.retain(AlertChange.of(draft(finding), true, Node.NONE))))
                .run();
        return changes;
    }

    private static Draft draft(Node finding) {
        Draft draft = new Draft(SCAN, Kind.CODE, finding.required("check_id"));
        draft.locate(finding.text("path"), finding.at("line"), finding.at("end_line"));
        draft.message = finding.text("message");
        // The scale of the numeric severity is not documented; the rule's own rating is.
        draft.severity =
                Severity.ofWord(finding.text("severity")).orElse(Severity.ofWord(finding.text("metadata", "impact")));
        draft.addCwes(finding.texts("metadata", "cwe"));
        draft.addCwes(finding.texts("cwe"));
        draft.fingerprint = Fingerprint.hash("semgrep", finding.text("repo_name"), finding.required("id"));
        return draft;
    }
}
