package dev.fixproof.core.report;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/**
 * One pass over a report, which loads the values at the paths asked for, one at a time, and skips all else. A path
 * reads {@code runs.*.results.*}, where a star is each item of a list. It starts at each top-level object, be that the
 * whole file, a line of it, or an item of a top-level list.
 */
final class Walk {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_STRING = 8 << 20;
    private static final int KEPT_OF_STRING = 16 << 10;
    private static final int MAX_ITEM_WEIGHT = 16 << 20;
    private static final int WEIGHT_PER_VALUE = 64;

    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_STRING)
                    .build())
            .build();

    private static final class Step {
        final Map<String, Step> next = new HashMap<>();

        @Nullable
        BiConsumer<Node, Place> load;

        @Nullable
        Consumer<Place> entering;

        @Nullable
        Consumer<Place> leaving;
    }

    /** Where the walk stands. */
    final class Place {
        /** Tells apart the items of the first {@code stars} lists on the path, in each top-level object. */
        List<Integer> within(int stars) {
            return List.copyOf(indexes.subList(0, stars + 1));
        }

        /** The position in the innermost list. */
        int index() {
            return indexes.get(indexes.size() - 1);
        }

        boolean isList() {
            return parser.currentToken() == JsonToken.START_ARRAY;
        }

        FixproofException invalid(String why) {
            return fault(ErrorCode.INVALID_REPORT, why);
        }
    }

    private final JsonParser parser;
    private final boolean enveloped;
    private final Step root = new Step();
    private final List<Integer> indexes = new ArrayList<>(List.of(-1));
    private final Place place = new Place();
    private Set<String> unread = Set.of();
    private int weight;

    Walk(InputStream json, boolean enveloped) {
        this.enveloped = enveloped;
        try {
            parser = JSON.createParser(ObjectReadContext.empty(), json);
        } catch (JacksonException e) {
            throw new FixproofException(ErrorCode.INVALID_REPORT, "The report is not text, so it is not JSON.");
        }
    }

    Walk on(String path, BiConsumer<Node, Place> handler) {
        step(path).load = handler;
        return this;
    }

    Walk entering(String path, Consumer<Place> handler) {
        step(path).entering = handler;
        return this;
    }

    Walk leaving(String path, Consumer<Place> handler) {
        step(path).leaving = handler;
        return this;
    }

    /** Leaves bulky keys out of the values that are loaded. */
    Walk without(String... keys) {
        unread = Set.of(keys);
        return this;
    }

    void run() {
        try {
            while (parser.nextToken() != null) {
                if (enveloped) {
                    visitEnvelope();
                } else {
                    visitTops();
                }
            }
        } catch (StreamConstraintsException e) {
            throw fault(
                    ErrorCode.TOO_LARGE,
                    "a value is nested over %d deep or is over %d MB long.".formatted(MAX_DEPTH, MAX_STRING >> 20));
        } catch (UnexpectedEndOfInputException e) {
            throw place.invalid("the JSON is cut short. Did the scanner finish?");
        } catch (JacksonException e) {
            // Jackson's own message quotes the text, which may be a secret.
            throw place.invalid("this is not valid JSON in UTF-8. Have the scanner write JSON or SARIF, with no log"
                    + " lines mixed in.");
        } finally {
            parser.close();
        }
    }

    private Step step(String path) {
        Step step = root;
        for (String key : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
            step = step.next.computeIfAbsent(key, unused -> new Step());
        }
        return step;
    }

    private void visitEnvelope() {
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            if (parser.nextToken().isStructStart() && key.equals("data")) {
                visitTops();
            } else {
                parser.skipChildren();
            }
        }
    }

    private void visitTops() {
        if (!place.isList()) {
            visitTop();
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            visitTop();
        }
    }

    private void visitTop() {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw place.invalid("expected a JSON object.");
        }
        indexes.set(0, indexes.get(0) + 1);
        visit(root);
    }

    private void visit(Step step) {
        if (step.entering != null) {
            step.entering.accept(place);
        }
        Step items = step.next.get("*");
        if (step.load != null) {
            weight = 0;
            Node value = new Node(load());
            try {
                step.load.accept(value, place);
            } catch (Node.Missing e) {
                throw place.invalid("this entry has no \"%s\".".formatted(e.getMessage()));
            }
        } else if (step.next.isEmpty() || parser.currentToken() == JsonToken.VALUE_NULL) {
            parser.skipChildren();
        } else if (items != null) {
            visitItems(items);
        } else {
            visitKeys(step);
        }
        if (step.leaving != null) {
            step.leaving.accept(place);
        }
    }

    private void visitItems(Step items) {
        if (!place.isList()) {
            throw place.invalid("expected a list, as in a scanner's report.");
        }
        int level = indexes.size();
        indexes.add(0);
        for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            indexes.set(level, index);
            visit(items);
        }
        indexes.remove(level);
    }

    private void visitKeys(Step step) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw place.invalid("expected an object, as in a scanner's report.");
        }
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            Step next = step.next.get(key);
            if (next == null) {
                parser.skipChildren();
            } else {
                visit(next);
            }
        }
    }

    private @Nullable Object load() {
        weight += WEIGHT_PER_VALUE;
        if (weight > MAX_ITEM_WEIGHT) {
            throw fault(ErrorCode.TOO_LARGE, "one entry takes over %d MB.".formatted(MAX_ITEM_WEIGHT >> 20));
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> fields = new HashMap<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                if (unread.contains(key)) {
                    parser.skipChildren();
                } else {
                    weight += key.length();
                    fields.put(key, load());
                }
            }
            return fields;
        }
        if (place.isList()) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(load());
            }
            return items;
        }
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        }
        String text = Text.storable(Text.clip(parser.getString(), KEPT_OF_STRING));
        weight += text.length();
        return text;
    }

    private FixproofException fault(ErrorCode code, String why) {
        String pointer = Text.name(parser.streamReadContext().pathAsPointer().toString());
        return new FixproofException(
                code,
                "Line %d, column %d%s: %s"
                        .formatted(
                                parser.currentLocation().getLineNr(),
                                parser.currentLocation().getColumnNr(),
                                pointer.isEmpty() ? "" : " (" + pointer + ")",
                                why));
    }
}
