package dev.fixproof.core.report;

import java.util.ArrayList;
import java.util.List;

/** GitLab's vulnerability events. */
final class GitLabEvents {
    private static final Scan SCAN = new Scan("GitLab", AlertChange.CATEGORY, null);

    private GitLabEvents() {}

    static List<AlertChange> read(Document body) {
        List<AlertChange> changes = new ArrayList<>();
        body.walk()
                .without("commits", "builds")
                .on("", (event, place) -> {
                    Node item = event.at("object_attributes");
                    Node state = item.at("state");
                    boolean open = state.is("detected") || state.is("confirmed");
                    if (event.at("object_kind").is("vulnerability")
                            && (open || state.is("resolved") || state.is("dismissed"))) {
                        changes.add(body.retain(AlertChange.of(draft(item), open, item.at("updated_at"))));
                    }
                })
                .run();
        return changes;
    }

    private static Draft draft(Node item) {
        Node location = item.at("location");
        String rule = item.first("identifiers").text("external_id");
        Draft draft = new Draft(
                SCAN,
                GitLabReader.kind(item.at("report_type").textOr("")),
                rule != null ? rule : item.required("title"));
        draft.locate(location.either("file", "image", "path"), location.at("start_line"), location.at("end_line"));
        draft.title = item.text("title");
        draft.severity = Severity.ofWord(item.text("severity"));
        for (Node identifier : item.items("identifiers")) {
            if (identifier.at("external_type").is("cwe")) {
                draft.addCwes(identifier.texts("external_id"));
            }
        }
        draft.dependency = GitLabReader.dependency(location);
        // The event has no id, but its URL ends in one, which outlives a renamed project.
        String url = item.required("url");
        draft.fingerprint =
                Fingerprint.hash("gitlab", item.text("project_id"), url.substring(url.lastIndexOf('/') + 1));
        return draft;
    }
}
