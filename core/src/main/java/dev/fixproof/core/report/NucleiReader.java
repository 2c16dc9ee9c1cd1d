package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Nuclei's JSON lines or JSON export. Responses and extracted values are never read: they are often secrets. */
final class NucleiReader implements FormatReader {
    private final Document document;
    private Scan scan = new Scan("Nuclei", "", null);

    NucleiReader(Document document) {
        this.document = document;
        document.walk()
                .on("error", (error, place) -> {
                    if (error.text() != null) {
                        scan = new Scan(scan.tool(), "", "Nuclei could not run every template.");
                    }
                })
                .run();
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("response", "extracted-results", "curl-command", "template-encoded", "interaction")
                .on("", (event, place) -> {
                    if (!event.at("matcher-status").is("false")) {
                        drafts.accept(draft(event));
                    }
                })
                .run();
    }

    private Draft draft(Node event) {
        Node info = event.at("info");
        String template = event.text("templateID");
        Draft draft = new Draft(scan, Kind.DYNAMIC, template != null ? template : event.required("template-id"));
        String url = event.either("matched-at", "matched", "host");
        draft.path = Text.path(url);
        draft.title = info.text("name");
        draft.message = info.text("description");
        draft.severity = Severity.ofWord(info.text("severity"));
        draft.addCwes(info.texts("classification", "cwe-id"));
        String parameter = event.text("fuzzing_parameter");
        draft.toolFingerprint = event.either("matcher-name", "extractor-name") + " " + parameter;
        if (url != null
                && url.contains("://")
                && event.at("type").textOr("http").equals("http")) {
            String method = event.at("fuzzing_method").textOr("GET");
            draft.request =
                    Requests.parse(event.text("request"), new Request(method, url, parameter, null, Map.of(), null));
        }
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
