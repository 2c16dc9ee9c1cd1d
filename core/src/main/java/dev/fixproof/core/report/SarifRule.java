package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The little of a SARIF rule that its results need. */
record SarifRule(
        String id,
        @Nullable String title,
        Severity scored,
        Severity level,
        List<String> relatedCwes,
        List<String> taggedCwes,
        Kind kind,
        @Nullable Dependency dependency,
        Node messages) {

    static final SarifRule UNKNOWN = of(Node.NONE);

    static SarifRule of(Node rule) {
        String id = rule.at("id").textOr("");
        String summary = rule.text("shortDescription", "text");
        // Semgrep's summary only repeats the id.
        String title = summary == null || summary.endsWith(id) ? rule.text("name") : summary;
        List<Node> related = rule.items("relationships").stream()
                .map(relationship -> relationship.at("target"))
                .toList();
        return new SarifRule(
                id,
                title == null || title.equals(id) ? null : Text.name(title),
                Severity.ofScore(rule.text("properties", "security-severity")),
                Severity.ofWord(rule.text("defaultConfiguration", "level")),
                cwesAmong(related),
                cwesIn(rule.at("properties")),
                kindBy(rule.texts("properties", "tags")),
                SarifPackages.inRule(rule),
                rule.at("messageStrings"));
    }

    static List<String> cwesAmong(List<Node> taxa) {
        List<String> cwes = new ArrayList<>();
        for (Node taxon : taxa) {
            String id = taxon.at("id").textOr("");
            if (taxon.at("toolComponent", "name").is("CWE") || mentionsCwe(id)) {
                cwes.add(id);
            }
        }
        return cwes;
    }

    static List<String> cwesIn(Node properties) {
        List<String> cwes = new ArrayList<>(properties.texts("cwe"));
        for (String tag : properties.texts("tags")) {
            if (mentionsCwe(tag)) {
                cwes.add(tag);
            }
        }
        return cwes;
    }

    private static boolean mentionsCwe(String text) {
        return text.toLowerCase(Locale.ROOT).contains("cwe");
    }

    private static Kind kindBy(List<String> tags) {
        if (Secrets.tagged(tags)) {
            return Kind.SECRET;
        }
        return tags.contains("misconfiguration") ? Kind.CONFIGURATION : Kind.CODE;
    }
}
