package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The output of {@code bandit -f json}. */
final class BanditReader implements FormatReader {
    private final Document document;
    private Scan scan = new Scan("Bandit", "", null);

    BanditReader(Document document) {
        this.document = document;
        Set<String> skipped = new HashSet<>();
        boolean[] failedWhole = {false};
        document.walk()
                .entering("results", place -> {
                    if (!place.isList()) {
                        failedWhole[0] = true;
                        fail("The report has no results: no analysis took place.");
                    }
                })
                .on("errors.*", (error, place) -> {
                    String path = Text.path(error.text("filename"));
                    if (path == null) {
                        failedWhole[0] = true;
                    } else {
                        skipped.add(document.retain(path));
                    }
                    fail("Bandit skipped %s: %s."
                            .formatted(
                                    Text.name(error.at("filename").textOr("a file")),
                                    Text.name(error.at("reason").textOr("no reason given"))));
                })
                .run();
        scan = new Scan(scan.tool(), "", scan.problem(), Set.of(), failedWhole[0] ? Set.of() : skipped);
    }

    private void fail(String why) {
        if (scan.problem() == null) {
            scan = new Scan(scan.tool(), "", why);
        }
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .on("results.*", (result, place) -> drafts.accept(draft(result)))
                .run();
    }

    private Draft draft(Node result) {
        Draft draft = new Draft(scan, Kind.CODE, result.required("test_id"));
        List<Node> lines = result.items("line_range");
        draft.locate(
                result.text("filename"),
                result.at("line_number"),
                lines.isEmpty() ? Node.NONE : lines.get(lines.size() - 1));
        draft.column = result.at("col_offset").number();
        draft.quote(result.text("code"));
        draft.message = result.text("issue_text");
        draft.severity = Severity.ofWord(result.text("issue_severity"));
        draft.addCwes(result.texts("issue_cwe", "id"));
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
