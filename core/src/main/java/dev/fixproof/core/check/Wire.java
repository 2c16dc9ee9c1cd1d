package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Request;
import dev.fixproof.core.kit.Request.Field;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes a request out by hand, since HTTP clients normalise or refuse the very paths that attacks use. */
final class Wire {
    private Wire() {}

    static String of(Request request, int port, Map<String, String> cookies) {
        List<Field> headers = new ArrayList<>(request.headers());
        addUnlessGiven(headers, "Host", "127.0.0.1:" + port);
        addUnlessGiven(headers, "User-Agent", "Mozilla/5.0");
        addUnlessGiven(headers, "Accept", "*/*");
        addUnlessGiven(headers, "Connection", "close");
        addCookies(headers, cookies);

        String body = Objects.requireNonNullElse(request.body(), "");
        if (request.form() != null) {
            body = encode(request.form());
            addUnlessGiven(headers, "Content-Type", "application/x-www-form-urlencoded");
        } else if (request.json() != null) {
            body = Json.mapper().writeValueAsString(request.json());
            addUnlessGiven(headers, "Content-Type", "application/json");
        }
        boolean wantsLength = !body.isEmpty() || List.of("POST", "PUT", "PATCH").contains(request.method());
        if (wantsLength && !has(headers, "Transfer-Encoding")) {
            addUnlessGiven(headers, "Content-Length", String.valueOf(body.getBytes(UTF_8).length));
        }

        String target = request.path();
        if (!request.query().isEmpty()) {
            target += (target.contains("?") ? "&" : "?") + encode(request.query());
        }
        StringBuilder wire = new StringBuilder(request.method() + " " + target + " HTTP/1.1\r\n");
        headers.forEach(field -> wire.append(field.name() + ": " + field.value() + "\r\n"));
        return wire.append("\r\n").append(body).toString();
    }

    /** Cookies that the kit spells out come first, and replace earned ones of the same name. */
    private static void addCookies(List<Field> headers, Map<String, String> earned) {
        if (earned.isEmpty()) {
            return;
        }
        List<String> given = headers.stream()
                .filter(field -> field.name().equalsIgnoreCase("Cookie"))
                .flatMap(field -> Stream.of(field.value().split("; *", -1)))
                .toList();
        headers.removeIf(field -> field.name().equalsIgnoreCase("Cookie"));
        Stream<String> others = earned.entrySet().stream()
                .filter(cookie -> given.stream().noneMatch(pair -> pair.startsWith(cookie.getKey() + "=")))
                .map(cookie -> cookie.getKey() + "=" + cookie.getValue());
        headers.add(new Field("Cookie", Stream.concat(given.stream(), others).collect(joining("; "))));
    }

    private static void addUnlessGiven(List<Field> headers, String name, String value) {
        if (!has(headers, name)) {
            headers.add(new Field(name, value));
        }
    }

    private static boolean has(List<Field> headers, String name) {
        return headers.stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
    }

    private static String encode(List<Field> fields) {
        return fields.stream()
                .map(field -> encode(field.name()) + "=" + encode(field.value()))
                .collect(joining("&"));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
