package dev.fixproof.core.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** SARIF 2.1.0. */
final class SarifReader implements FormatReader {
    private final Document document;
    private final Map<List<Integer>, SarifRun> runs = new LinkedHashMap<>();

    SarifReader(Document document) {
        this.document = document;
        document.walk()
                .without("markdown", "exampleCommitFixes")
                .on("version", (version, place) -> {
                    if (!version.textOr("2.1").startsWith("2.1")) {
                        throw place.invalid("Fixproof reads SARIF 2.1.0, and this is another version. Have the"
                                + " scanner write 2.1.0.");
                    }
                })
                .entering("runs.*", place -> runs.put(place.within(1), document.retain(new SarifRun(document))))
                .on("runs.*.tool.driver.name", (name, place) -> run(place).name(name))
                .on("runs.*.tool.driver.rules.*", (rule, place) -> run(place).addRule(SarifRun.DRIVER, rule))
                .on("runs.*.tool.driver.globalMessageStrings", (strings, place) -> run(place)
                        .addMessages(strings))
                .on("runs.*.tool.extensions.*.rules.*", (rule, place) -> run(place)
                        .addRule(place.within(2).get(2), rule))
                .on("runs.*.automationDetails.id", (id, place) -> run(place).categorise(id))
                .on(
                        "runs.*.originalUriBaseIds",
                        (bases, place) -> run(place).paths.addBases(document.retain(bases)))
                .on(
                        "runs.*.artifacts.*.location",
                        (location, place) -> run(place).paths.addArtifact(place.index(), document.retain(location)))
                .on("runs.*.invocations.*.executionSuccessful", (successful, place) -> {
                    if (successful.is("false")) {
                        run(place).fail("The scanner says that its run did not succeed.");
                    }
                })
                .on("runs.*.invocations.*.toolExecutionNotifications.*.level", this::notified)
                .on("runs.*.invocations.*.toolConfigurationNotifications.*.level", this::notified)
                .entering("runs.*.results", place -> run(place).analysed = place.isList())
                .run();
    }

    private void notified(Node level, Walk.Place place) {
        if (level.is("error")) {
            run(place).fail("The scanner reported an error, so it may have skipped files.");
        }
    }

    private SarifRun run(Walk.Place place) {
        return runs.computeIfAbsent(place.within(1), unused -> new SarifRun(document));
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("codeFlows", "stacks", "graphs", "relatedLocations", "fixes", "webResponse", "contextRegion")
                .on("runs.*.results.*", (result, place) -> {
                    Node kind = result.at("kind");
                    if (!kind.is("pass")
                            && !kind.is("notApplicable")
                            && !kind.is("informational")
                            && !result.at("baselineState").is("absent")) {
                        drafts.accept(SarifResults.draft(result, run(place)));
                    }
                })
                .run();
    }

    @Override
    public List<Scan> scans() {
        return runs.values().stream().map(SarifRun::scan).toList();
    }
}
