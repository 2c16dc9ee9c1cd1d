package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The output of {@code osv-scanner --format json}. */
final class OsvReader implements FormatReader {
    private static final Scan SCAN = new Scan("osv-scanner", "", null);

    private final Document document;
    private final Map<List<Integer>, Node> paths = new HashMap<>();
    private final Map<List<Integer>, Node> packages = new HashMap<>();
    private final Map<String, Severity> scores = new HashMap<>();

    OsvReader(Document document) {
        this.document = document;
        boolean[] hasPackages = {false};
        document.walk()
                .entering("results.*", place -> hasPackages[0] = false)
                .entering("results.*.packages", place -> hasPackages[0] = true)
                .leaving("results.*", place -> {
                    if (!hasPackages[0]) {
                        throw place.invalid("this is not a result of Semgrep, Bandit or OSV-Scanner.");
                    }
                })
                .on("results.*.source.path", (path, place) -> paths.put(place.within(1), document.retain(path)))
                .on(
                        "results.*.packages.*.package",
                        (found, place) -> packages.put(place.within(2), document.retain(found)))
                .on("results.*.packages.*.groups.*", (group, place) -> {
                    for (String id : group.texts("ids")) {
                        scores.computeIfAbsent(
                                id, unused -> document.retain(Severity.ofScore(group.text("max_severity"))));
                    }
                })
                .run();
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("versions", "references", "ecosystem_specific")
                .on(
                        "results.*.packages.*.vulnerabilities.*",
                        (advisory, place) -> drafts.accept(draft(advisory, place)))
                .run();
    }

    private Draft draft(Node advisory, Walk.Place place) {
        Node found = packages.getOrDefault(place.within(2), Node.NONE);
        Draft draft = new Draft(SCAN, Kind.DEPENDENCY, advisory.required("id"));
        draft.path = Text.path(paths.getOrDefault(place.within(1), Node.NONE).text());
        draft.title = advisory.text("summary");
        draft.message = advisory.text("details");
        draft.severity = Severity.ofWord(advisory.text("database_specific", "severity"))
                .orElse(scores.getOrDefault(draft.rule, Severity.UNKNOWN));
        draft.addCwes(advisory.texts("database_specific", "cwe_ids"));
        List<String> fixed = new ArrayList<>();
        for (Node affected : advisory.items("affected")) {
            affected.items("database_specific", "cwes").forEach(cwe -> draft.addCwes(cwe.texts("cweId")));
            // One advisory may cover several packages, each with fixes of its own.
            if (affected.at("package", "name").is(found.at("name").textOr(""))) {
                affected.items("ranges").stream()
                        .filter(range -> !range.at("type").is("GIT"))
                        .flatMap(range -> range.items("events").stream())
                        .forEach(event -> fixed.addAll(event.texts("fixed")));
            }
        }
        draft.dependency = Packages.of(found.text("name"), found.text("version"), found.text("ecosystem"), fixed);
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(SCAN);
    }
}
