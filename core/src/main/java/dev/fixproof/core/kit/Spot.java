package dev.fixproof.core.kit;

import dev.fixproof.core.family.Template;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Request.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** An action with a mark where an input goes. The input is escaped for each place, so it arrives as it was given. */
public record Spot(Action action, String mark) {
    private static final String UNRESERVED = "-._~";

    /**
     * What goes in place of the mark.
     *
     * @param raw the punctuation that is sent unescaped in a URL or a form
     * @param literal where it is a whole JSON value, it is sent as JSON and not as a string
     */
    public record Input(String text, String raw, boolean literal) {}

    /** Empty where the input cannot be sent: a line break in a header, or a NUL in an argument. */
    public Optional<Action> fill(String text) {
        return fill(new Input(text, UNRESERVED + "/", false));
    }

    public Optional<Action> fill(Input input) {
        if (action instanceof Action.Script script) {
            return fill(script, input.text());
        }
        List<Request> requests = ((Action.Http) action)
                .requests().stream().map(request -> fill(request, input)).toList();
        boolean sendable = requests.stream()
                .flatMap(request -> request.headers().stream())
                .noneMatch(header -> header.value().chars().anyMatch(c -> c == '\r' || c == '\n' || c == 0));
        return sendable ? Optional.of(new Action.Http(requests)) : Optional.empty();
    }

    /** Every text of the action that may hold the mark. */
    public List<String> texts() {
        return Landmarks.of(action).stream().map(Landmarks.Place::text).toList();
    }

    /** The spot with each text that holds the mark rewritten, as when the mark is widened to a whole document. */
    public Spot rewrite(UnaryOperator<String> change) {
        UnaryOperator<String> marked = text -> text.contains(mark) ? change.apply(text) : text;
        if (action instanceof Action.Script script) {
            List<String> arguments = script.arguments().stream().map(marked).toList();
            return new Spot(new Action.Script(arguments, marked.apply(script.stdin())), mark);
        }
        List<Request> requests = ((Action.Http) action)
                .requests().stream()
                        .map(request -> new Request(
                                request.method(),
                                request.path(),
                                fields(request.query(), marked),
                                request.headers(),
                                request.form() == null ? null : fields(request.form(), marked),
                                request.json() == null ? null : json(request.json(), marked, null),
                                request.body() == null ? null : marked.apply(request.body()),
                                request.expect()))
                        .toList();
        return new Spot(new Action.Http(requests), mark);
    }

    private Optional<Action> fill(Action.Script script, String text) {
        List<String> arguments = new ArrayList<>(script.arguments());
        arguments.replaceAll(argument -> argument.replace(mark, text));
        if (script.isShell() && script.arguments().get(2).contains(mark)) {
            if (arguments.size() == 3) {
                arguments.add("sh");
            }
            String parameter = "${%d}".formatted(arguments.size() - 3);
            arguments.set(2, ShellText.withParameter(script.arguments().get(2), mark, parameter));
            arguments.add(text);
        }
        return arguments.stream().anyMatch(argument -> argument.indexOf('\0') >= 0)
                ? Optional.empty()
                : Optional.of(
                        new Action.Script(List.copyOf(arguments), script.stdin().replace(mark, text)));
    }

    /** A query or form that holds the mark is written out here, since the input says how it is to be escaped. */
    private Request fill(Request request, Input input) {
        UnaryOperator<String> plain = text -> text.replace(mark, input.text());
        String escaped = Template.percentEncode(input.text(), input.raw());
        String path = request.path().replace(mark, escaped);
        List<Field> query = request.query();
        if (holdsMark(query)) {
            path += (path.contains("?") ? "&" : "?") + encode(query, escaped);
            query = List.of();
        }
        List<Field> headers = new ArrayList<>(fields(request.headers(), plain));
        List<Field> form = request.form();
        String body = request.body() == null ? null : body(request.body(), mediaType(request), input.text(), escaped);
        if (form != null && holdsMark(form)) {
            body = encode(form, escaped);
            form = null;
            if (mediaType(request).isEmpty()) {
                headers.add(new Field("Content-Type", "application/x-www-form-urlencoded"));
            }
        }
        JsonNode json = request.json() == null ? null : json(request.json(), plain, literal(input));
        return new Request(request.method(), path, query, headers, form, json, body, request.expect());
    }

    private String body(String body, String mediaType, String text, String urlEscaped) {
        if (body.strip().equals(mark)) {
            return body.replace(mark, text);
        }
        if (mediaType.contains("json")) {
            String quoted = Json.mapper().writeValueAsString(text);
            return body.replace(mark, quoted.substring(1, quoted.length() - 1));
        }
        if (mediaType.contains("xml")) {
            return body.replace(
                    mark,
                    text.replace("&", "&amp;")
                            .replace("<", "&lt;")
                            .replace("\"", "&quot;")
                            .replace("'", "&apos;"));
        }
        return body.replace(mark, mediaType.contains("urlencoded") ? urlEscaped : text);
    }

    private JsonNode json(JsonNode node, UnaryOperator<String> change, @Nullable JsonNode whole) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (node.isObject()) {
            ObjectNode object = nodes.objectNode();
            node.forEachEntry((name, value) -> object.set(change.apply(name), json(value, change, whole)));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = nodes.arrayNode();
            node.forEach(item -> array.add(json(item, change, whole)));
            return array;
        }
        if (!node.isString()) {
            return node;
        }
        return whole != null && node.asString().equals(mark) ? whole : nodes.stringNode(change.apply(node.asString()));
    }

    private static @Nullable JsonNode literal(Input input) {
        try {
            return input.literal() ? Json.mapper().readTree(input.text()) : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    private static String mediaType(Request request) {
        return request.headers().stream()
                .filter(header -> header.name().equalsIgnoreCase("Content-Type"))
                .map(header -> header.value().toLowerCase(Locale.ROOT))
                .findFirst()
                .orElse("");
    }

    private boolean holdsMark(List<Field> fields) {
        return fields.stream()
                .anyMatch(field -> field.name().contains(mark) || field.value().contains(mark));
    }

    private String encode(List<Field> fields, String escaped) {
        return fields.stream()
                .map(field -> Template.percentEncode(field.name(), UNRESERVED) + "="
                        + Template.percentEncode(field.value(), UNRESERVED))
                .collect(Collectors.joining("&"))
                .replace(Template.percentEncode(mark, UNRESERVED), escaped);
    }

    private static List<Field> fields(List<Field> fields, UnaryOperator<String> change) {
        return fields.stream()
                .map(field -> new Field(field.name(), change.apply(field.value())))
                .toList();
    }
}
