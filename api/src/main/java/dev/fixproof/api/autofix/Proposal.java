package dev.fixproof.api.autofix;

import dev.fixproof.api.model.Replies;
import dev.fixproof.core.json.Json;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** What the fixing model's answer amounts to. */
sealed interface Proposal {
    record Edits(String json) implements Proposal {}

    record GivesUp(String code, String message) implements Proposal {}

    record Unreadable(String why) implements Proposal {}

    static Proposal read(String text, int maxEdits) {
        JsonNode answer =
                Replies.object(text, "edits", "failure").orElse(Json.mapper().missingNode());
        JsonNode edits = answer.path("edits");
        String code = plain(answer.at("/failure/code"), 100);
        String message = plain(answer.at("/failure/message"), 2000);
        if (edits.isEmpty() && !code.isEmpty() && !message.isEmpty()) {
            return new GivesUp(code, message);
        }
        if (!edits.isArray() || edits.isEmpty() || !code.isEmpty()) {
            return new Unreadable(
                    "The answer must be one whole JSON object, with either edits, or a failure's code and message.");
        }
        if (edits.size() > maxEdits) {
            return new Unreadable("The answer has %d edits, and may have %d.".formatted(edits.size(), maxEdits));
        }
        if (!edits.valueStream().allMatch(edit -> Stream.of("file", "find", "replace")
                .allMatch(key -> edit.path(key).isString()))) {
            return new Unreadable("Each edit needs the strings file, find and replace.");
        }
        return new Edits(Json.mapper().writeValueAsString(Map.of("edits", edits)));
    }

    private static String plain(JsonNode text, int longest) {
        return text.isString()
                ? StringUtils.abbreviate(text.asString().replace('\0', ' ').strip(), longest)
                : "";
    }
}
