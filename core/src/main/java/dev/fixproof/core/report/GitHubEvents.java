package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** GitHub's {@code code_scanning_alert} and {@code dependabot_alert} events. */
final class GitHubEvents {
    private static final Set<String> OPENING =
            Set.of("created", "appeared_in_branch", "reopened", "reopened_by_user", "reintroduced", "auto_reopened");
    private static final Set<String> CLOSING = Set.of("fixed", "closed_by_user", "dismissed", "auto_dismissed");

    private GitHubEvents() {}

    static List<AlertChange> read(Document body) {
        List<AlertChange> changes = new ArrayList<>();
        body.walk()
                .without("commits", "sender", "organization")
                .on("", (event, place) -> {
                    String action = event.at("action").textOr("");
                    Node alert = event.at("alert");
                    boolean code = alert.at("rule").exists();
                    if ((OPENING.contains(action) || CLOSING.contains(action))
                            && (code || alert.at("security_advisory").exists())) {
                        Draft draft = code ? codeScanning(alert) : dependabot(alert);
                        draft.fingerprint = Fingerprint.hash(
                                code ? "github-code-scanning" : "github-dependabot",
                                event.at("repository").either("id", "full_name"),
                                event.required("alert", "number"));
                        changes.add(body.retain(AlertChange.of(draft, isOpen(action, event), alert.at("updated_at"))));
                    }
                })
                .run();
        return changes;
    }

    private static boolean isOpen(String action, Node event) {
        Node state = event.at("alert", "state");
        if (OPENING.contains(action)) {
            return state.textOr("open").equals("open");
        }
        // A fix on a side branch leaves the alert itself open.
        String main = "refs/heads/" + event.text("repository", "default_branch");
        return state.is("open") && !event.at("ref").textOr(main).equals(main);
    }

    private static Draft codeScanning(Node alert) {
        Node rule = alert.at("rule");
        Node instance = alert.at("most_recent_instance").or(alert.first("instances"));
        Node location = instance.at("location");
        Scan scan = new Scan(alert.at("tool", "name").textOr("GitHub"), AlertChange.CATEGORY, null);
        Kind kind = Secrets.tagged(rule.texts("tags")) ? Kind.SECRET : Kind.CODE;
        Draft draft = new Draft(scan, kind, alert.required("rule", "id"));
        draft.locate(location.text("path"), location.at("start_line"), location.at("end_line"));
        draft.title = rule.text("description");
        draft.message = instance.text("message", "text");
        draft.severity = Severity.ofWord(rule.either("security_severity_level", "severity"));
        draft.addCwes(SarifRule.cwesIn(rule));
        return draft;
    }

    private static Draft dependabot(Node alert) {
        Node advisory = alert.at("security_advisory");
        Node found = alert.at("dependency", "package");
        Scan scan = new Scan("Dependabot", AlertChange.CATEGORY, null);
        Draft draft = new Draft(scan, Kind.DEPENDENCY, alert.required("security_advisory", "ghsa_id"));
        draft.path = Text.path(alert.text("dependency", "manifest_path"));
        draft.title = advisory.text("summary");
        draft.message = advisory.text("description");
        draft.severity = Severity.ofWord(advisory.text("severity"));
        advisory.items("cwes").forEach(cwe -> draft.addCwes(cwe.texts("cwe_id")));
        draft.dependency = Packages.of(
                found.text("name"),
                null,
                found.text("ecosystem"),
                alert.texts("security_vulnerability", "first_patched_version", "identifier"));
        return draft;
    }
}
