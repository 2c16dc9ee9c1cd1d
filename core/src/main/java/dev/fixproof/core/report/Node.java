package dev.fixproof.core.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A loaded JSON value, read leniently, since scanners disagree with their own schemas: a number may be quoted, a list
 * may be a single value, and an empty string means none. Every scalar is held as text.
 */
record Node(@Nullable Object value) {
    static final Node NONE = new Node(null);

    /** A key that an entry can't do without. {@link Walk} adds where. */
    static final class Missing extends RuntimeException {
        Missing(String key) {
            super(key);
        }
    }

    Node at(String... keys) {
        Object found = value;
        for (String key : keys) {
            found = found instanceof Map<?, ?> fields ? fields.get(key) : null;
        }
        return found == null ? NONE : new Node(found);
    }

    boolean exists() {
        return value != null;
    }

    Node or(Node other) {
        return value == null || "".equals(value) ? other : this;
    }

    @Nullable
    String text(String... keys) {
        return at(keys).value instanceof String text && !text.isBlank() ? text : null;
    }

    /** The text at the first of these keys that has any. */
    @Nullable
    String either(String... keys) {
        for (String key : keys) {
            String text = text(key);
            if (text != null) {
                return text;
            }
        }
        return null;
    }

    String required(String... keys) {
        String text = text(keys);
        if (text == null) {
            throw new Missing(String.join(".", keys));
        }
        return text;
    }

    String textOr(String fallback) {
        return Objects.requireNonNullElse(text(), fallback);
    }

    boolean is(String word) {
        return word.equalsIgnoreCase(text());
    }

    /** The whole number here, or -1. */
    int number() {
        try {
            String text = textOr("-1").strip();
            return Integer.parseInt(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
        } catch (NumberFormatException notANumber) {
            return -1;
        }
    }

    List<Node> items(String... keys) {
        Node node = at(keys);
        if (!(node.value instanceof List<?> list)) {
            return node.exists() ? List.of(node) : List.of();
        }
        List<Node> items = new ArrayList<>(list.size());
        list.forEach(item -> items.add(new Node(item)));
        return items;
    }

    Node first(String... keys) {
        List<Node> items = items(keys);
        return items.isEmpty() ? NONE : items.get(0);
    }

    List<String> texts(String... keys) {
        List<String> texts = new ArrayList<>();
        for (Node item : items(keys)) {
            String text = item.text();
            if (text != null) {
                texts.add(text);
            }
        }
        return texts;
    }

    SortedMap<String, Node> fields() {
        SortedMap<String, Node> sorted = new TreeMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((key, field) -> sorted.put(Text.storable(String.valueOf(key)), new Node(field)));
        }
        return sorted;
    }
}
