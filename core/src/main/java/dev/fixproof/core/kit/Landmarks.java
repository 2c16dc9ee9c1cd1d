package dev.fixproof.core.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.kit.Request.Field;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Finds what another action of the same shape puts where a spot has its mark. */
final class Landmarks {

    /**
     * One text of an action.
     *
     * @param where the same for two actions that differ only in their values
     * @param decode undoes the escaping of that place
     */
    record Place(String where, String text, UnaryOperator<String> decode) {}

    private final String mark;
    private final List<Place> marked;

    Landmarks(Spot spot) {
        this.mark = spot.mark();
        this.marked = of(spot.action()).stream()
                .filter(place -> place.text().contains(mark))
                .toList();
    }

    Optional<String> valueIn(Action other) {
        List<Place> places = of(other);
        return marked.stream()
                .flatMap(spot -> places.stream()
                        .filter(place -> place.where().equals(spot.where()))
                        .flatMap(place -> between(spot.text(), place.text()).map(place.decode()).stream()))
                .findFirst();
    }

    private Optional<String> between(String pattern, String text) {
        String before = pattern.substring(0, pattern.indexOf(mark));
        String after = pattern.substring(before.length() + mark.length());
        return text.length() > before.length() + after.length() && text.startsWith(before) && text.endsWith(after)
                ? Optional.of(text.substring(before.length(), text.length() - after.length()))
                : Optional.empty();
    }

    static List<Place> of(Action action) {
        List<Place> places = new ArrayList<>();
        if (action instanceof Action.Script script) {
            List<String> arguments = script.arguments();
            for (int i = 0; i < arguments.size(); i++) {
                boolean command = i == 2 && script.isShell();
                String where = i + " " + arguments.subList(0, Math.min(i, 2));
                places.add(new Place(where, arguments.get(i), command ? Landmarks::unquote : text -> text));
            }
            places.add(plain("stdin " + arguments, script.stdin()));
        } else {
            ((Action.Http) action).requests().forEach(request -> add(request, places));
        }
        return places;
    }

    private static void add(Request request, List<Place> places) {
        String[] target = request.path().split("\\?", 2);
        String where = request.method() + " " + target[0];
        places.add(new Place(request.method(), target[0], path -> decode(path.replace("+", "%2B"))));
        for (String pair : target.length == 2 ? target[1].split("&", -1) : new String[0]) {
            String[] parts = pair.split("=", 2);
            places.add(plain(where + " query " + decode(parts[0]), decode(parts[parts.length - 1])));
        }
        add(where + " query ", request.query(), places);
        add(where + " header ", request.headers(), places);
        if (request.form() != null) {
            add(where + " form ", request.form(), places);
        }
        if (request.json() != null) {
            add(where + " json", request.json(), places);
        }
        if (request.body() != null) {
            places.add(plain(where + " body", request.body().strip()));
        }
    }

    private static void add(String where, List<Field> fields, List<Place> places) {
        fields.forEach(field -> places.add(plain(where + field.name(), field.value())));
    }

    private static void add(String where, JsonNode node, List<Place> places) {
        if (node.isObject()) {
            node.forEachEntry((name, value) -> add(where + "/" + name, value, places));
        } else if (node.isArray()) {
            node.forEach(item -> add(where + "[]", item, places));
        } else if (!node.isNull()) {
            places.add(plain(where, node.asString()));
        }
    }

    private static Place plain(String where, String text) {
        return new Place(where, text, UnaryOperator.identity());
    }

    private static String unquote(String word) {
        return word.replaceFirst("(?s)^(['\"])(.*)\\1$", "$2");
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException strayPercent) {
            return text;
        }
    }
}
