package dev.fixproof.cli.finding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Json;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Findings as one SARIF 2.1.0 run. The rules come after the results, so that only they are held in memory. */
final class SarifExport {
    private static final Map<String, String> LEVELS =
            Map.of("critical", "error", "high", "error", "low", "note", "info", "none");
    private static final Map<String, String> SCORES =
            Map.of("critical", "9.5", "high", "8.0", "medium", "5.5", "low", "2.0");
    private static final List<String> PROPERTIES =
            List.of("project", "branch", "tool", "kind", "cwe", "verdict", "decision", "packageUrl", "fixedVersions");

    private SarifExport() {}

    static void write(Consumer<Consumer<JsonNode>> findings, Terminal terminal) {
        Map<String, ObjectNode> rules = new LinkedHashMap<>();
        // An export that fails half way must not be closed into a valid, shorter one.
        try (JsonGenerator out = Json.mapper()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .withoutFeatures(
                        StreamWriteFeature.AUTO_CLOSE_TARGET,
                        StreamWriteFeature.AUTO_CLOSE_CONTENT,
                        StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                .createGenerator(terminal.rawOutput())) {
            out.writeStartObject().writeStringProperty("version", "2.1.0");
            out.writeArrayPropertyStart("runs").writeStartObject().writeArrayPropertyStart("results");
            findings.accept(finding -> {
                rules.merge(ruleId(finding), rule(finding), SarifExport::inCommon);
                out.writeTree(result(finding));
            });
            out.writeEndArray();
            out.writePOJOProperty(
                    "tool", Map.of("driver", object().put("name", "Fixproof").putPOJO("rules", rules.values())));
            out.writeEndObject().writeEndArray().writeEndObject().writeRaw('\n');
        }
    }

    private static ObjectNode rule(JsonNode finding) {
        ObjectNode rule = object().put("id", ruleId(finding));
        rule.putObject("shortDescription").put("text", finding.path("title").asString());
        ObjectNode properties = rule.putObject("properties");
        ArrayNode tags = properties.putArray("tags").add("security");
        if (finding.hasNonNull("cwe")) {
            tags.add("external/cwe/" + finding.path("cwe").asString().toLowerCase(Locale.ROOT));
        }
        score(finding, properties);
        return rule;
    }

    /** A rule speaks for all of its findings, so it keeps only the properties on which they agree. */
    private static ObjectNode inCommon(ObjectNode rule, ObjectNode other) {
        for (String key : List.of("tags", "security-severity")) {
            if (!rule.path("properties")
                    .path(key)
                    .equals(other.path("properties").path(key))) {
                rule.withObjectProperty("properties").remove(key);
            }
        }
        return rule;
    }

    private static ObjectNode result(JsonNode finding) {
        ObjectNode result = object().put("ruleId", ruleId(finding))
                .put("level", LEVELS.getOrDefault(finding.path("severity").asString(""), "warning"));
        result.putObject("message")
                .put(
                        "text",
                        finding.path(finding.hasNonNull("message") ? "message" : "title")
                                .asString());
        if (finding.hasNonNull("path")) {
            result.putArray("locations").addObject().set("physicalLocation", location(finding));
        }
        result.putObject("fingerprints").put("fixproofId/v1", finding.path("id").asString());
        if (finding.path("state").asString("").equals("closed")) {
            result.put("baselineState", "absent");
        }
        if (List.of("false-positive", "accepted-risk")
                .contains(finding.path("decision").asString(""))) {
            result.putArray("suppressions").addObject().put("kind", "external").put("status", "accepted");
        }
        ObjectNode properties = result.putObject("properties");
        PROPERTIES.stream().filter(finding::hasNonNull).forEach(key -> properties.set(key, finding.path(key)));
        score(finding, properties);
        return result;
    }

    private static ObjectNode location(JsonNode finding) {
        String path = finding.path("path").asString();
        String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
        ObjectNode location = object();
        location.putObject("artifactLocation").put("uri", path.matches("(?s)https?://.*") ? path : encoded);
        if (finding.path("line").asInt(0) > 0) {
            ObjectNode region = location.putObject("region")
                    .put("startLine", finding.path("line").asInt());
            if (finding.hasNonNull("snippet")) {
                region.putObject("snippet").set("text", finding.path("snippet"));
            }
        }
        return location;
    }

    private static void score(JsonNode finding, ObjectNode properties) {
        String score = SCORES.get(finding.path("severity").asString(""));
        if (score != null) {
            properties.put("security-severity", score);
        }
    }

    private static String ruleId(JsonNode finding) {
        return finding.hasNonNull("rule") ? finding.path("rule").asString() : "fixproof/manual";
    }

    private static ObjectNode object() {
        return Json.mapper().createObjectNode();
    }
}
