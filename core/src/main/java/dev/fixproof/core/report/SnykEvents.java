package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.List;

/** Snyk's {@code project_snapshot} event, which lists what changed since the last test, not what is there. */
final class SnykEvents {
    private static final Scan SCAN = new Scan("Snyk", AlertChange.CATEGORY, null);

    private SnykEvents() {}

    static List<AlertChange> read(Document body) {
        Node[] project = {Node.NONE};
        body.walk().on("project", (node, place) -> project[0] = node).run();
        List<AlertChange> changes = new ArrayList<>();
        // An upgrade that is still vulnerable is in both lists, and the later change wins.
        for (String list : List.of("removedIssues", "newIssues")) {
            body.walk()
                    .on(
                            list + ".*",
                            (issue, place) -> changes.add(body.retain(AlertChange.of(
                                    draft(issue, project[0]),
                                    list.equals("newIssues"),
                                    project[0].at("lastTestedDate")))))
                    .run();
        }
        return changes;
    }

    private static Draft draft(Node issue, Node project) {
        Node data = issue.at("issueData");
        String name = project.at("name").textOr("");
        Draft draft = new Draft(SCAN, Kind.DEPENDENCY, issue.required("id"));
        draft.path = Text.path(project.at("targetFile").textOr(name.substring(name.lastIndexOf(':') + 1)));
        draft.title = data.text("title");
        draft.message = data.text("description");
        draft.severity = Severity.ofWord(data.text("severity"));
        draft.suppressed = issue.at("isIgnored").is("true");
        draft.addCwes(data.texts("identifiers", "CWE"));
        List<String> fixed = new ArrayList<>(issue.texts("fixInfo", "nearestFixedInVersion"));
        fixed.addAll(issue.texts("fixInfo", "fixedIn"));
        draft.dependency =
                Packages.of(issue.text("pkgName"), issue.first("pkgVersions").text(), project.text("type"), fixed);
        draft.fingerprint = Fingerprint.hash("snyk", project.text("id"), draft.rule, issue.text("pkgName"));
        return draft;
    }
}
