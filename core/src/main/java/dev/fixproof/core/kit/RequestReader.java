package dev.fixproof.core.kit;

import dev.fixproof.core.kit.Request.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a check's {@code http}. */
final class RequestReader {
    private static final int MAX_REQUESTS = 1000;
    private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    private RequestReader() {}

    static Action.Http read(Value http) {
        List<Value> entries = http.oneOrMany();
        if (entries.isEmpty() || entries.size() > MAX_REQUESTS) {
            throw http.fault("'http' must hold from 1 to %d requests.".formatted(MAX_REQUESTS));
        }
        List<Request> requests = entries.stream().map(RequestReader::request).toList();
        if (requests.get(requests.size() - 1).expect() != null) {
            throw entries.get(entries.size() - 1)
                    .fault("only an earlier request has an 'expect' of its own. Move it up beside 'http', as the"
                            + " benign check's 'expect' or the attack's 'fires'.");
        }
        return new Action.Http(requests);
    }

    private static Request request(Value entry) {
        Section request = entry.section("method", "path", "query", "headers", "form", "json", "body", "expect");
        request.allowOneOf("form", "json", "body");
        boolean hasBody = request.find("form")
                .or(() -> request.find("json"))
                .or(() -> request.find("body"))
                .isPresent();
        return new Request(
                request.find("method").map(RequestReader::method).orElse(hasBody ? "POST" : "GET"),
                path(request.require("path", "/search")),
                request.find("query").map(RequestReader::fields).orElse(List.of()),
                request.find("headers").map(RequestReader::headers).orElse(List.of()),
                request.optional("form", RequestReader::fields),
                request.optional("json", Value::json),
                request.optional("body", Value::text),
                request.optional("expect", value -> MatchReader.read(value, false)));
    }

    private static String method(Value value) {
        if (!TOKEN.matcher(value.text()).matches()) {
            throw value.fault("'method' must be one word, such as PUT.");
        }
        return value.text().toUpperCase(Locale.ROOT);
    }

    private static String path(Value value) {
        String path = value.text();
        if (breaksLine(path)) {
            throw value.fault("a path is sent as it is, so it cannot hold a line break. Write %0A.");
        }
        if (path.isEmpty() || (Character.isLetter(path.charAt(0)) && !path.contains("://"))) {
            throw value.fault("a path begins with a slash. Write /%s.".formatted(path));
        }
        return path;
    }

    private static List<Field> headers(Value value) {
        List<Field> headers = fields(value);
        for (Field header : headers) {
            if (!TOKEN.matcher(header.name()).matches() || breaksLine(header.value())) {
                throw value.fault(
                        "the header '%s' needs a name of one word and a value on one line.".formatted(header.name()));
            }
        }
        return headers;
    }

    private static List<Field> fields(Value mapping) {
        List<Field> fields = new ArrayList<>();
        mapping.entries().forEach((name, values) -> values.oneOrMany()
                .forEach(value -> fields.add(new Field(name, value.text()))));
        return List.copyOf(fields);
    }

    private static boolean breaksLine(String text) {
        return text.indexOf('\r') >= 0 || text.indexOf('\n') >= 0;
    }
}
