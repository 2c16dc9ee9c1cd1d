package dev.fixproof.api.model;

import dev.fixproof.core.json.Json;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** Finds the JSON in what a model said, which may come after its reasoning, in a fence, or among prose. */
public final class Replies {
    private static final int MOST_CANDIDATES = 50;
    private static final String END_OF_REASONING = "</think>";
    private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*\"");
    private static final ObjectReader READER = Json.mapper()
            .reader()
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .with(JsonReadFeature.ALLOW_TRAILING_COMMA);

    private Replies() {}

    /** The last whole object that has one of these keys: a model that corrects itself means its last word. */
    public static Optional<JsonNode> object(String text, String... keys) {
        char[] characters = text.toCharArray();
        Matcher start = OBJECT_START.matcher(text);
        int from = text.stripLeading().startsWith("<think>") ? text.indexOf(END_OF_REASONING) : 0;
        JsonNode last = null;
        for (int tried = 0; from >= 0 && tried < MOST_CANDIDATES && start.find(from); tried++) {
            from = start.end();
            try (JsonParser parser =
                    READER.createParser(characters, start.start(), characters.length - start.start())) {
                JsonNode found = READER.readTree(parser);
                from = Math.min(
                        text.length(),
                        Math.max(
                                from,
                                start.start() + (int) parser.currentLocation().getCharOffset()));
                if (Arrays.stream(keys).anyMatch(found::hasNonNull)) {
                    last = found;
                }
            } catch (JacksonException notJson) {
                // Prose or code that only looks like the start of an object.
            }
        }
        return Optional.ofNullable(last);
    }
}
