package dev.fixproof.core.kit;

import dev.fixproof.core.fault.FixproofException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A value in the manifest that knows its key and its line, so that every refusal can name both. */
final class Value {
    /** Aliases let a small file stand for a huge one, so what is read through them is counted too. */
    private static final long MAX_EXPANDED = 8L * Manifest.MAX_BYTES;

    private static final int NODE_COST = 16;

    private final String key;
    private final Node node;
    private final int line;
    private final int depth;
    private final AtomicLong expanded;

    private Value(String key, Node node, Node placedAt, int depth, AtomicLong expanded) {
        this.key = key;
        this.node = node;
        this.line = placedAt.getStartMark().map(Mark::getLine).orElse(0) + 1;
        this.depth = depth;
        this.expanded = expanded;
        spend(NODE_COST
                + key.length()
                + (node instanceof ScalarNode text ? text.getValue().length() : 0));
    }

    static Value root(Node node) {
        return new Value("the kit", node, node, 0, new AtomicLong());
    }

    /** Counts text that is made from this value against the limit on the kit's expanded size. */
    void spend(long size) {
        if (expanded.addAndGet(size) > MAX_EXPANDED || depth > Manifest.MAX_DEPTH) {
            throw fault("the kit grows past 32 MiB or 100 levels once its aliases are expanded. Use fewer of them.");
        }
    }

    String key() {
        return key;
    }

    int line() {
        return line;
    }

    FixproofException fault(String problem) {
        return Manifest.fault(line, problem);
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** True for a key with nothing after it. */
    boolean isBlank() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().isEmpty();
    }

    /** The text as typed, so that {@code 007} and {@code no} stay what they are. */
    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw fault("'%s' must be text. Put quotes around a value that starts with { or [.".formatted(key));
    }

    /** Text that goes to a program as a command, an argument or a variable. */
    String argument() {
        String text = text();
        if (text.indexOf('\0') >= 0 || text.length() > 100_000) {
            throw fault("'%s' holds a NUL or over 100,000 characters, which no program can take. Pass it as 'stdin'."
                    .formatted(key));
        }
        return text;
    }

    String filledArgument() {
        String text = argument();
        if (text.isBlank()) {
            throw fault("'%s' is empty. Give it a value, or remove it.".formatted(key));
        }
        return text;
    }

    boolean bool() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw fault("'%s' must be true or false.".formatted(key));
        };
    }

    int integer(int least, int most) {
        if (text().matches("\\d{1,9}")) {
            int number = Integer.parseInt(text());
            if (number >= least && number <= most) {
                return number;
            }
        }
        throw fault("'%s' must be a whole number from %d to %d.".formatted(key, least, most));
    }

    double number(double least, int most) {
        if (text().matches("\\d{0,9}\\.?\\d{1,9}")) {
            double number = Double.parseDouble(text());
            if (number >= least && number <= most) {
                return number;
            }
        }
        throw fault("'%s' must be a number from %s to %d, with no unit.".formatted(key, least, most));
    }

    List<Value> list() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Value(key, item, item, depth + 1, expanded))
                    .toList();
        }
        throw fault("'%s' must be a list. Begin each entry with '- '.".formatted(key));
    }

    List<Value> oneOrMany() {
        return isList() ? list() : List.of(this);
    }

    /** The entries of a mapping whose keys are the user's to choose. */
    Map<String, Value> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw fault("'%s' must hold keys and values, as in {name: value}.".formatted(key));
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            String name = new Value(key, tuple.getKeyNode(), tuple.getKeyNode(), depth + 1, expanded).text();
            Value value = new Value(name, tuple.getValueNode(), tuple.getKeyNode(), depth + 1, expanded);
            Value earlier = entries.put(name, value);
            if (earlier != null) {
                throw value.fault("'%s' is already set on line %d. Keep one of them.".formatted(name, earlier.line));
            }
        }
        return entries;
    }

    Section section(String... knownKeys) {
        return new Section(this, List.of(knownKeys));
    }

    JsonNode json() {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (isMapping()) {
            ObjectNode object = nodes.objectNode();
            entries().forEach((name, value) -> object.set(name, value.json()));
            return object;
        }
        if (isList()) {
            ArrayNode array = nodes.arrayNode();
            list().forEach(item -> array.add(item.json()));
            return array;
        }
        Tag tag = node.getTag();
        if (tag.equals(Tag.NULL)) {
            return nodes.nullNode();
        }
        if (tag.equals(Tag.BOOL)) {
            return nodes.booleanNode(bool());
        }
        boolean numeric = tag.equals(Tag.INT) || tag.equals(Tag.FLOAT);
        return numeric && text().matches("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?")
                ? nodes.numberNode(new BigDecimal(text()))
                : nodes.stringNode(text());
    }
}
