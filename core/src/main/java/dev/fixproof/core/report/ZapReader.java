package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** ZAP's traditional JSON report, with or without requests and responses. */
final class ZapReader implements FormatReader {
    private static final List<Severity> RISKS = List.of(Severity.INFO, Severity.LOW, Severity.MEDIUM, Severity.HIGH);
    private static final Pattern PARAGRAPH = Pattern.compile("</?p>");
    private static final Pattern EVIDENCE_IS_PRIVATE =
            Pattern.compile("(?i)disclos|leak|sensitive|session|cookie|token|credential|authentication");

    private final Document document;
    private final Map<List<Integer>, Node> alerts = new HashMap<>();
    private Scan scan = new Scan("ZAP", "", "ZAP reached no site.");

    ZapReader(Document document) {
        this.document = document;
        document.walk()
                .without("instances", "solution", "reference", "otherinfo", "tags")
                .entering("site.*", place -> scan = new Scan(scan.tool(), "", null))
                .on("site.*.alerts.*", (alert, place) -> alerts.put(place.within(2), document.retain(alert)))
                .run();
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .without("response-header", "response-body")
                .on(
                        "site.*.alerts.*.instances.*",
                        (instance, place) ->
                                drafts.accept(draft(alerts.getOrDefault(place.within(2), Node.NONE), instance)))
                .run();
    }

    private Draft draft(Node alert, Node instance) {
        Draft draft = new Draft(scan, Kind.DYNAMIC, alert.required("pluginid"));
        String url = instance.required("uri");
        String name = alert.at("name").or(alert.at("alert")).textOr(draft.rule);
        int risk = alert.at("riskcode").number();
        draft.path = Text.path(url);
        draft.title = name;
        draft.message = PARAGRAPH
                .matcher(alert.at("desc").textOr("").replace("</p><p>", "\n"))
                .replaceAll("");
        draft.severity = risk >= 0 && risk < RISKS.size() ? RISKS.get(risk) : Severity.UNKNOWN;
        draft.addCwes(alert.texts("cweid"));
        draft.snippet = EVIDENCE_IS_PRIVATE.matcher(name).find() ? null : instance.text("evidence");
        Request request = Requests.parse(
                instance.text("request-header"),
                new Request(
                        instance.at("method").textOr("GET"),
                        url,
                        instance.text("param"),
                        instance.text("attack"),
                        Map.of(),
                        instance.text("request-body")));
        draft.request = request;
        draft.toolFingerprint =
                alert.at("alertRef").textOr(draft.rule) + " " + request.method() + " " + request.parameter();
        return draft;
    }

    @Override
    public List<Scan> scans() {
        return List.of(scan);
    }
}
