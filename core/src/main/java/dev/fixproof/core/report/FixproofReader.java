package dev.fixproof.core.report;

import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Alerts as Fixproof prints them, perhaps edited since. They are someone's selection, so never a full scan. */
final class FixproofReader implements FormatReader {
    private static final String PROBLEM = "A selection of findings is not a full scan.";
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-f]{32}");

    private final Document document;

    FixproofReader(Document document) {
        this.document = document;
    }

    @Override
    public void read(Consumer<Draft> drafts) {
        document.walk()
                .on("", (alert, place) -> drafts.accept(draft(alert, place)))
                .run();
    }

    private static Draft draft(Node alert, Walk.Place place) {
        Scan scan = new Scan(
                alert.at("tool").textOr("Fixproof"), alert.at("category").textOr(""), PROBLEM);
        Draft draft = new Draft(scan, word(alert, "kind", Kind.CODE, place), alert.required("rule"));
        draft.locate(alert.text("path"), alert.at("line"), Node.NONE);
        if (alert.text("line") != null && draft.line < 1) {
            throw place.invalid("\"line\" must be a whole number from 1, or null.");
        }
        draft.addCwes(alert.texts("cwe"));
        if (alert.text("cwe") != null && draft.cwes.isEmpty()) {
            throw place.invalid("\"cwe\" must read like CWE-79, or be null.");
        }
        draft.severity = word(alert, "severity", Severity.UNKNOWN, place);
        draft.editedTitle = alert.text("title");
        draft.message = alert.text("message");
        draft.snippet = alert.text("snippet");
        draft.suppressed = alert.at("suppressed").is("true");
        Node found = alert.at("dependency");
        draft.dependency = Packages.of(
                found.text("name"), found.text("version"), found.text("purl"), found.texts("fixedVersions"));
        Node sent = alert.at("request");
        if (sent.exists()) {
            draft.request = Requests.parse(
                    null,
                    new Request(
                            sent.at("method").textOr("GET"),
                            alert.required("request", "url"),
                            sent.text("parameter"),
                            sent.text("attack"),
                            Requests.headers(sent.at("headers")),
                            sent.text("body")));
        }
        String fingerprint = alert.text("fingerprint");
        if (fingerprint != null) {
            draft.fingerprint =
                    FINGERPRINT.matcher(fingerprint).matches() ? fingerprint : Fingerprint.hash(fingerprint);
        }
        draft.occurrence =
                Math.min(Reports.MAX_ALERTS, Math.max(0, alert.at("occurrence").number()));
        return draft;
    }

    private static <E extends Enum<E>> E word(Node alert, String key, E fallback, Walk.Place place) {
        Class<E> type = fallback.getDeclaringClass();
        return Words.parse(type, alert.at(key).textOr(Words.of(fallback)))
                .orElseThrow(() -> place.invalid("\"%s\" must be one of %s."
                        .formatted(
                                key,
                                List.of(type.getEnumConstants()).stream()
                                        .map(Words::of)
                                        .toList())));
    }

    @Override
    public List<Scan> scans() {
        return List.of(new Scan("Fixproof", "", PROBLEM));
    }
}
