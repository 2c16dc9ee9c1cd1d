package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** GitLab's security reports: {@code gl-sast-report.json}, and its siblings for secrets and dependencies. */
final class GitLabReader implements FormatReader {
    private final Document document;
    private final String type;
    private final Scan scan;

    GitLabReader(Document document) {
        this.document = document;
        Node[] about = {Node.NONE};
        boolean[] analysed = {false};
        document.walk()
                .without("primary_identifiers", "scanned_resources", "observability")
                .on("scan", (node, place) -> about[0] = node)
                .entering("vulnerabilities", place -> analysed[0] = place.isList())
                .run();
        type = about[0].at("type").textOr("sast");
        boolean succeeded =
                analysed[0] && about[0].at("status").textOr("success").equals("success");
        boolean partial = about[0].at("partial_scan").exists();
        scan = new Scan(
                about[0].at("scanner", "name").or(about[0].at("scanner", "id")).textOr("GitLab"),
                "gitlab-" + type,
                !succeeded ? "The scan did not succeed." : partial ? "The scan covered only what changed." : null);
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("details", "links", "evidence")
                .on("vulnerabilities.*", (item, place) -> drafts.accept(draft(item)))
                .run();
    }

    private Draft draft(Node item) {
        Node location = item.at("location");
        String rule = item.first("identifiers").text("value");
        Draft draft =
                new Draft(scan, kind(item.at("category").textOr(type)), rule != null ? rule : item.required("name"));
        draft.locate(location.either("file", "image", "path"), location.at("start_line"), location.at("end_line"));
        draft.quote(item.text("raw_source_code_extract"));
        draft.title = item.either("name", "message");
        draft.message = item.either("description", "message");
        draft.severity = Severity.ofWord(item.text("severity"));
        for (Node identifier : item.items("identifiers")) {
            if (identifier.at("type").is("cwe")) {
                draft.addCwes(identifier.texts("value"));
            }
        }
        draft.dependency = dependency(location);
        // The id and the "cve" both hash the line number. A scope signature ends in an offset, which moves too.
        Node signature = item.first("tracking", "items").first("signatures");
        if (signature.at("algorithm").textOr("").startsWith("scope_offset")) {
            draft.toolFingerprint = signature.at("value").textOr("").replaceFirst(":\\d+$", "");
        }
        return draft;
    }

    static @Nullable Dependency dependency(Node location) {
        Node found = location.at("dependency");
        return Packages.of(found.text("package", "name"), found.text("version"), null, List.of());
    }

    /** The kind of alert in one of GitLab's types of report. */
    static Kind kind(String reportType) {
        return switch (reportType) {
            case "secret_detection" -> Kind.SECRET;
            case "dependency_scanning", "container_scanning" -> Kind.DEPENDENCY;
            case "dast", "api_fuzzing" -> Kind.DYNAMIC;
            default -> Kind.CODE;
        };
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
