package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The output of {@code semgrep --json}. */
final class SemgrepReader implements FormatReader {
    private final Document document;
    private final Scan scan;

    SemgrepReader(Document document) {
        this.document = document;
        Set<String> partlyRead = new HashSet<>();
        boolean[] failed = {false};
        document.walk()
                .entering("results", place -> failed[0] |= !place.isList())
                .on("errors.*", (error, place) -> {
                    String path = Text.path(error.text("path"));
                    if (path != null && error.first("type").is("PartialParsing")) {
                        partlyRead.add(document.retain(path));
                    } else {
                        failed[0] |= path != null || !error.at("level").is("info");
                    }
                })
                .run();
        scan = new Scan(
                "Semgrep",
                "",
                failed[0] ? "Semgrep reported errors, so it skipped files or rules." : null,
                partlyRead,
                Set.of());
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("metavars", "dataflow_trace")
                .on("results.*", (result, place) -> drafts.accept(draft(result)))
                .run();
    }

    private Draft draft(Node result) {
        Node extra = result.at("extra");
        Draft draft = new Draft(scan, Kind.CODE, result.required("check_id"));
        draft.locate(result.text("path"), result.at("start", "line"), result.at("end", "line"));
        draft.column = result.at("start", "col").number();
        draft.quote(unlessWithheld(extra.at("lines")));
        draft.toolFingerprint = unlessWithheld(extra.at("fingerprint"));
        draft.message = extra.text("message");
        draft.severity = Severity.ofWord(extra.text("severity"));
        draft.suppressed = extra.at("is_ignored").is("true");
        draft.addCwes(extra.texts("metadata", "cwe"));
        Node found = extra.at("sca_info", "dependency_match", "found_dependency");
        if (found.exists()) {
            draft.kind = Kind.DEPENDENCY;
            List<String> fixed = extra.items("metadata", "sca-fix-versions").stream()
                    .flatMap(versions -> versions.texts(found.at("package").textOr("")).stream())
                    .toList();
            draft.dependency =
                    Packages.of(found.text("package"), found.text("version"), found.text("ecosystem"), fixed);
        } else if (extra.at("metadata", "product").is("secrets")
                || Secrets.tagged(extra.texts("metadata", "technology"))) {
            draft.kind = Kind.SECRET;
        }
        return draft;
    }

    /** Without an account, Semgrep fills these fields with the same two words in every result. */
    private static @Nullable String unlessWithheld(Node field) {
        return field.is("requires login") ? null : field.text();
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
