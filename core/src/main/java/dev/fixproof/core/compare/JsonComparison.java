package dev.fixproof.core.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fixproof.core.check.Body;
import dev.fixproof.core.check.Flag;
import dev.fixproof.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** JSON may gain fields, and may not lose or change any. */
final class JsonComparison {
    private static final int MAX_LISTED = 10;

    private final List<String> differences = new ArrayList<>();

    private JsonComparison() {}

    static Optional<JsonNode> parse(Body body) {
        String text = body.bytes().stripLeading();
        if (!text.startsWith("{") && !text.startsWith("[")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.mapper()
                    .reader()
                    .with(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text.getBytes(ISO_8859_1)));
        } catch (JacksonException | NumberFormatException notJson) {
            return Optional.empty();
        }
    }

    static List<String> differences(JsonNode baseline, JsonNode again, JsonNode answer) {
        JsonComparison comparison = new JsonComparison();
        comparison.compare("$", baseline, again, answer);
        return comparison.differences;
    }

    /** {@code again} is a missing node where the baseline's second answer has nothing at this place. */
    private void compare(String path, JsonNode baseline, JsonNode again, JsonNode answer) {
        if (differences.size() == MAX_LISTED || again.isMissingNode() || (baseline.isString() && holdsFlag(baseline))) {
            return;
        }
        if (answer.isMissingNode()) {
            differences.add("%s is gone; it was %s".formatted(path, show(baseline)));
        } else if (baseline.getNodeType() != again.getNodeType()) {
            return;
        } else if (baseline.isObject() && answer.isObject()) {
            compareFields(path, baseline, again, answer);
        } else if (baseline.isArray() && answer.isArray()) {
            compareItems(path, baseline, again, answer);
        } else if (!same(baseline, answer) && !isNoise(baseline, again, answer)) {
            differences.add("%s was %s and is now %s".formatted(path, show(baseline), show(answer)));
        }
    }

    private void compareFields(String path, JsonNode baseline, JsonNode again, JsonNode answer) {
        for (Map.Entry<String, JsonNode> field : baseline.properties()) {
            String name = field.getKey();
            if (!holdsFlag(field.getValue())) {
                compare(path + "." + Comparison.shorten(name), field.getValue(), again.path(name), answer.path(name));
            }
        }
        if (baseline.propertyNames().stream().noneMatch(again::has)) {
            requireSome(path, baseline, again, answer);
        }
    }

    /** Where keys or the number of items change with every answer, there must still be some. */
    private void requireSome(String path, JsonNode baseline, JsonNode again, JsonNode answer) {
        if (answer.isEmpty() && !baseline.isEmpty() && !again.isEmpty()) {
            differences.add("%s is now empty".formatted(path));
        }
    }

    private void compareItems(String path, JsonNode baseline, JsonNode again, JsonNode answer) {
        if (baseline.size() != again.size()) {
            requireSome(path, baseline, again, answer);
            return;
        }
        if (baseline.size() != answer.size()) {
            differences.add("%s had %d items and now has %d".formatted(path, baseline.size(), answer.size()));
            return;
        }
        for (int i = 0; i < baseline.size(); i++) {
            compare(path + "[" + i + "]", baseline.path(i), again.path(i), answer.path(i));
        }
    }

    /** A value that differs between the baseline's answers may be any other of its type. */
    private static boolean isNoise(JsonNode baseline, JsonNode again, JsonNode answer) {
        return !same(baseline, again) && baseline.getNodeType() == answer.getNodeType();
    }

    private static boolean same(JsonNode a, JsonNode b) {
        return (a.isNumber() && b.isNumber()) ? a.decimalValue().compareTo(b.decimalValue()) == 0 : a.equals(b);
    }

    /** A list or an object counts only if nothing else would go with it. */
    private static boolean holdsFlag(JsonNode value) {
        return value.isString()
                ? value.stringValue().contains(Flag.MASK)
                : !value.isEmpty() && value.valueStream().allMatch(JsonComparison::holdsFlag);
    }

    private static String show(JsonNode value) {
        return Comparison.shorten(value.toString());
    }
}
