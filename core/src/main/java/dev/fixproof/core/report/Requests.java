package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Request;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the request that a dynamic scanner recorded, and drops the credentials that it logged in with. */
final class Requests {
    private static final int MAX_HEADERS = 50;
    private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]{1,20}) \\S+ HTTP/");
    private static final Pattern BLANK_LINE = Pattern.compile("\r?\n\r?\n");
    private static final Pattern CREDENTIAL = Pattern.compile("(?i)auth|cookie|token|key|secret|session|passw|jwt");

    private Requests() {}

    /** Reads an HTTP message as it went over the wire. What is missing from it comes from {@code fields}. */
    static Request parse(@Nullable String message, Request fields) {
        String[] parts = BLANK_LINE.split(message == null ? "" : message, 2);
        Matcher requestLine = REQUEST_LINE.matcher(parts[0]);
        Map<String, String> headers = new TreeMap<>(fields.headers());
        parts[0].lines().skip(1).map(line -> line.split(":", 2)).forEach(header -> {
            if (header.length == 2) {
                headers.put(header[0], header[1]);
            }
        });
        Map<String, String> kept = new TreeMap<>();
        headers.forEach((name, value) -> {
            if (kept.size() < MAX_HEADERS && !CREDENTIAL.matcher(name).find()) {
                kept.put(Text.name(name), Text.name(value));
            }
        });
        return new Request(
                requestLine.lookingAt() ? requestLine.group(1) : Text.name(fields.method()),
                fields.url(),
                Text.prose(fields.parameter()),
                Text.prose(fields.attack()),
                Collections.unmodifiableMap(kept),
                Text.prose(parts.length == 2 && !parts[1].isBlank() ? parts[1] : fields.body()));
    }

    static Map<String, String> headers(Node object) {
        Map<String, String> headers = new TreeMap<>();
        object.fields().forEach((name, value) -> headers.put(name, value.textOr("")));
        return headers;
    }
}
