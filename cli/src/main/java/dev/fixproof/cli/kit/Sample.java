package dev.fixproof.cli.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.family.Template;
import dev.fixproof.core.json.Json;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request in a kit's own terms. Its host is dropped: a kit only ever addresses its own target.
 *
 * @param port the URL's, if it names one
 */
record Sample(ObjectNode http, @Nullable Integer port) {
    private static final Pattern URL =
            Pattern.compile("(?s)(?:\\w+://)?[^/?#]*?(?::(\\d{1,5}))?(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");
    private static final Pattern ROUTINE_HEADER = Pattern.compile(
            "(?i)host|connection|content-length|accept-(encoding|language)|cache-control|pragma|priority|dnt|te|sec-.*|upgrade-.*|if-.*");
    private static final String FORM = "application/x-www-form-urlencoded";

    /**
     * A place where an input could go.
     *
     * @param kind such as "query parameter"
     */
    record Slot(String kind, String name, String value, BiConsumer<ObjectNode, String> setter) {}

    static Sample of(String method, String url, Map<String, String> given, @Nullable String body) {
        Matcher parts = URL.matcher(url);
        parts.matches();
        ObjectNode http = Json.mapper().createObjectNode();
        if (!method.equals(body == null ? "GET" : "POST")) {
            http.put("method", method);
        }
        http.put("path", parts.group(2) == null ? "/" : parts.group(2).replaceAll("\\s", "%20"));
        if (parts.group(3) != null && !parts.group(3).isEmpty()) {
            http.set("query", fields(parts.group(3)));
        }
        ObjectNode headers = Json.mapper().createObjectNode();
        String type = FORM;
        for (Map.Entry<String, String> header : given.entrySet()) {
            if (header.getKey().equalsIgnoreCase("Content-Type")) {
                type = header.getValue();
            } else if (!ROUTINE_HEADER.matcher(header.getKey()).matches()) {
                headers.put(header.getKey(), header.getValue());
            }
        }
        if (body != null && !addBody(http, type.toLowerCase(Locale.ROOT), body)) {
            headers.put("Content-Type", type);
        }
        if (!headers.isEmpty()) {
            http.set("headers", headers);
        }
        return new Sample(http, parts.group(1) == null ? null : Integer.valueOf(parts.group(1)));
    }

    /** False if the Content-Type must be spelt out. */
    private static boolean addBody(ObjectNode http, String type, String body) {
        if (type.startsWith(FORM) && body.matches("(?s)[^={<]+=.*")) {
            http.set("form", fields(body));
            return true;
        }
        JsonNode json = type.contains("json") ? parsed(body) : null;
        if (json != null && json.isContainer()) {
            http.set("json", json);
            return type.startsWith("application/json");
        }
        http.put("body", body);
        return false;
    }

    private static @Nullable JsonNode parsed(String text) {
        try {
            return Json.mapper().readTree(text);
        } catch (JacksonException notJson) {
            return null;
        }
    }

    /** The likeliest first. */
    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        addSlots("form field", "", "/form", slots);
        addSlots("JSON value", "", "/json", slots);
        addSlots("whole", "body", "/body", slots);
        addSlots("query parameter", "", "/query", slots);
        String path = http.path("path").asString();
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            String before = path.substring(0, path.lastIndexOf('/', end - 1) + 1);
            String after = path.substring(end);
            String segment = path.substring(before.length(), end);
            if (!segment.isEmpty()) {
                String value = decode(segment.replace("+", "%2B"));
                slots.add(new Slot(
                        "path segment",
                        value,
                        value,
                        (request, text) ->
                                request.put("path", before + Template.percentEncode(text, "-._~/{}") + after)));
            }
        }
        addSlots("header", "", "/headers", slots);
        return slots;
    }

    ObjectNode with(Slot slot, String value) {
        ObjectNode changed = http.deepCopy();
        slot.setter().accept(changed, value);
        return changed;
    }

    private void addSlots(String kind, String name, String pointer, List<Slot> slots) {
        JsonNode node = http.at(pointer);
        if (node.isObject()) {
            node.propertyNames()
                    .forEach(key -> addSlots(
                            kind, key, pointer + "/" + key.replace("~", "~0").replace("/", "~1"), slots));
        } else if (node.isArray() && !node.isEmpty()) {
            addSlots(kind, name, pointer + "/0", slots);
        } else if (node.isString() || node.isNumber()) {
            String parent = pointer.substring(0, pointer.lastIndexOf('/'));
            slots.add(new Slot(kind, name, node.asString(), (request, text) -> {
                if (request.at(parent) instanceof ArrayNode list) {
                    list.set(0, text);
                } else {
                    ((ObjectNode) request.at(parent)).put(name, text);
                }
            }));
        }
    }

    private static ObjectNode fields(String encoded) {
        ObjectNode fields = Json.mapper().createObjectNode();
        for (String pair : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            String name = decode(parts[0]);
            String value = parts.length == 2 ? decode(parts[1]) : "";
            JsonNode earlier = fields.get(name);
            if (earlier instanceof ArrayNode list) {
                list.add(value);
            } else if (earlier != null) {
                fields.putArray(name).add(earlier).add(value);
            } else if (!name.isEmpty()) {
                fields.put(name, value);
            }
        }
        return fields;
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
