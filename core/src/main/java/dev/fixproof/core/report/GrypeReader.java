package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.List;
import java.util.function.Consumer;

/** The output of {@code grype -o json}. */
final class GrypeReader implements FormatReader {
    private final Document document;
    private final Scan scan;

    GrypeReader(Document document) {
        this.document = document;
        boolean[] image = {false};
        boolean[] analysed = {false};
        document.walk()
                .on("source.type", (type, place) -> image[0] = type.is("image"))
                .entering("matches", place -> analysed[0] = place.isList())
                .run();
        scan = new Scan("Grype", image[0] ? "image" : "", analysed[0] ? null : "The report has no list of matches.");
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("matchDetails", "metadata", "urls", "cpes", "cvss")
                .on("matches.*", (match, place) -> drafts.accept(draft(match)))
                .run();
    }

    private Draft draft(Node match) {
        Node vulnerability = match.at("vulnerability");
        Node artifact = match.at("artifact");
        Draft draft = new Draft(scan, Kind.DEPENDENCY, match.required("vulnerability", "id"));
        draft.path = Text.path(artifact.first("locations").text("path"));
        draft.title = draft.rule + " in " + artifact.at("name").textOr("a package");
        draft.message = vulnerability
                .at("description")
                .or(match.first("relatedVulnerabilities").at("description"))
                .text();
        draft.severity = Severity.ofWord(vulnerability.text("severity"));
        vulnerability
                .items("cwes")
                .forEach(cwe -> draft.addCwes(cwe.at("cwe").or(cwe).texts()));
        draft.dependency = Packages.of(
                artifact.text("name"),
                artifact.text("version"),
                artifact.either("purl", "type"),
                vulnerability.texts("fix", "versions"));
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
