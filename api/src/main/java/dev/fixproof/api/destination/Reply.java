package dev.fixproof.api.destination;

import dev.fixproof.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hc.client5.http.utils.DateUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The answer to a {@link Call}.
 *
 * @param headers by lower-case name
 * @param cut whether the body was longer than the call would keep
 */
public record Reply(int status, Map<String, String> headers, String body, boolean cut) {
    public boolean succeeded() {
        return status / 100 == 2;
    }

    public String header(String lowerCaseName) {
        return headers.getOrDefault(lowerCaseName, "");
    }

    /** What {@code Retry-After} asks for, in seconds or as a date, up to a day. Zero without one. */
    public Duration retryAfter() {
        String value = header("retry-after");
        Instant date = DateUtils.parseStandardDate(value);
        long seconds = date == null
                ? NumberUtils.toLong(value)
                : Duration.between(Instant.now(), date).toSeconds();
        return Duration.ofSeconds(
                Math.max(0, Math.min(seconds, Duration.ofDays(1).toSeconds())));
    }

    /** The body as JSON; a missing node if it is anything else. */
    public JsonNode json() {
        try {
            return Json.mapper().readTree(body);
        } catch (JacksonException notJson) {
            return Json.mapper().missingNode();
        }
    }
}
