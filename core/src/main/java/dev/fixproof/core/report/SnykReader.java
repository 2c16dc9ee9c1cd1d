package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The output of {@code snyk test --json} and {@code snyk container test --json}, for one project or many. */
final class SnykReader implements FormatReader {
    private final Document document;
    private final Map<List<Integer>, Node> targets = new HashMap<>();
    private final Scan scan;

    SnykReader(Document document) {
        this.document = document;
        boolean[] image = {false};
        boolean[] failed = {false};
        Walk walk = document.walk()
                .entering("docker", place -> image[0] = true)
                .on("error", (error, place) -> failed[0] |= error.exists());
        gatherTargets(walk, "", 0);
        gatherTargets(walk, "applications.*.", 1);
        walk.run();
        scan = new Scan("Snyk", image[0] ? "image" : "", failed[0] ? "Snyk could not test every project." : null);
    }

    private void gatherTargets(Walk walk, String project, int stars) {
        walk.on(project + "displayTargetFile", (file, place) -> {
                    if (file.text() != null) {
                        targets.put(place.within(stars), document.retain(file));
                    }
                })
                .on(
                        project + "targetFile",
                        (file, place) -> targets.putIfAbsent(place.within(stars), document.retain(file)));
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("references", "cvssDetails", "cvssSources", "functions", "functions_new")
                .on("vulnerabilities.*", (issue, place) -> drafts.accept(draft(issue, place.within(0))))
                .on("applications.*.vulnerabilities.*", (issue, place) -> drafts.accept(draft(issue, place.within(1))))
                .run();
    }

    private Draft draft(Node issue, List<Integer> project) {
        Draft draft = new Draft(scan, Kind.DEPENDENCY, issue.required("id"));
        draft.path = Text.path(targets.getOrDefault(project, Node.NONE).text());
        draft.title = issue.text("title");
        draft.message = issue.text("description");
        draft.severity = Severity.ofWord(issue.either("severityWithCritical", "severity"));
        draft.addCwes(issue.texts("identifiers", "CWE"));
        List<String> fixed = issue.texts("fixedIn");
        draft.dependency = Packages.of(
                issue.either("packageName", "name"),
                issue.text("version"),
                issue.text("packageManager"),
                fixed.isEmpty() ? issue.texts("nearestFixedInVersion") : fixed);
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
