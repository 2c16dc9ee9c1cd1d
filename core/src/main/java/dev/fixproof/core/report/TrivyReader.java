package dev.fixproof.core.report;

import static java.util.stream.Collectors.joining;

import dev.fixproof.core.report.Alert.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The output of {@code trivy --format json}. */
final class TrivyReader implements FormatReader {
    private final Document document;
    private final Map<List<Integer>, Node> targets = new HashMap<>();
    private Scan scan = new Scan("Trivy", "", null);

    TrivyReader(Document document) {
        this.document = document;
        document.walk()
                .without("Vulnerabilities", "Misconfigurations", "Secrets", "Packages", "Licenses")
                .on("ArtifactType", (type, place) -> {
                    if (type.is("container_image")) {
                        scan = new Scan(scan.tool(), "image", null);
                    }
                })
                .entering("Resources", place -> {
                    throw place.invalid("this is a report on a cluster. Scan each image or folder by itself.");
                })
                .on("Results.*", (target, place) -> targets.put(place.within(1), document.retain(target)))
                .run();
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("References", "CVSS", "Highlighted")
                .on("Results.*.Vulnerabilities.*", (item, place) -> drafts.accept(vulnerability(item, target(place))))
                .on("Results.*.Secrets.*", (item, place) -> drafts.accept(secret(item, target(place))))
                .on("Results.*.Misconfigurations.*", (item, place) -> {
                    if (item.at("Status").textOr("FAIL").equalsIgnoreCase("FAIL")) {
                        drafts.accept(misconfiguration(item, target(place)));
                    }
                })
                .run();
    }

    private Node target(Walk.Place place) {
        return targets.getOrDefault(place.within(1), Node.NONE);
    }

    private Draft vulnerability(Node item, Node target) {
        Draft draft = draft(Kind.DEPENDENCY, "VulnerabilityID", item);
        draft.path = Text.path(item.at("PkgPath").or(target.at("Target")).text());
        if (target.at("Class").is("os-pkgs")) {
            // The target is the image's tag, which is new with each build.
            draft.stablePath = "os-pkgs";
        }
        draft.addCwes(item.texts("CweIDs"));
        draft.dependency = Packages.of(
                item.text("PkgName"),
                item.text("InstalledVersion"),
                item.at("PkgIdentifier", "PURL").or(target.at("Type")).text(),
                item.texts("FixedVersion"));
        return draft;
    }

    private Draft misconfiguration(Node item, Node target) {
        Draft draft = draft(Kind.CONFIGURATION, "ID", item);
        Node cause = item.at("CauseMetadata");
        draft.locate(target.text("Target"), cause.at("StartLine"), cause.at("EndLine"));
        draft.toolFingerprint = cause.text("Resource");
        draft.snippet = Text.prose(cause.items("Code", "Lines").stream()
                .filter(line -> line.at("IsCause").is("true"))
                .map(line -> line.at("Content").textOr(""))
                .collect(joining("\n")));
        return draft;
    }

    private Draft secret(Node item, Node target) {
        Draft draft = draft(Kind.SECRET, "RuleID", item);
        draft.locate(target.text("Target"), item.at("StartLine"), item.at("EndLine"));
        draft.snippet = item.text("Match");
        return draft;
    }

    private Draft draft(Kind kind, String idKey, Node item) {
        Draft draft = new Draft(scan, kind, item.required(idKey));
        draft.title = item.text("Title");
        draft.message = item.either("Message", "Description");
        draft.severity = Severity.ofWord(item.text("Severity"));
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
