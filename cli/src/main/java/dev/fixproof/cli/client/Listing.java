package dev.fixproof.cli.client;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Prints the API's objects as a table, or with {@code --json} as they are. Mix it into a command. */
public final class Listing {
    private final Terminal terminal;

    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean json;

    Listing(Shell shell) {
        this.terminal = shell.terminal();
    }

    /** One column of a table. */
    public record Column(String heading, Function<JsonNode, String> cell) {
        public static Column of(String heading, String field) {
            return new Column(heading, item -> text(item, field));
        }
    }

    /** A field as a person reads it: a dash for what is unknown, commas between a list's values. */
    public static String text(JsonNode item, String field) {
        JsonNode value = item.path(field);
        String text;
        if (value.isArray()) {
            text = String.join(", ", value.valueStream().map(JsonNode::asString).toList());
        } else if (value.isFloatingPointNumber()) {
            text = value.decimalValue().stripTrailingZeros().toPlainString();
        } else {
            text = value.isObject() ? value.toString() : value.asString("");
        }
        return text.isEmpty() ? "-" : text;
    }

    /** A time, to the second. */
    public static Column time(String heading, String field) {
        return new Column(heading, item -> text(item, field).replaceFirst("\\.\\d+", ""));
    }

    public boolean isJson() {
        return json;
    }

    /**
     * Prints every item that the source hands over.
     *
     * @param none what to tell a person if there is none
     */
    public void print(Consumer<Consumer<JsonNode>> source, String none, List<Column> columns) {
        if (json) {
            source.accept(terminal::json);
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        source.accept(item -> rows.add(
                columns.stream().map(column -> column.cell().apply(item)).toList()));
        if (rows.isEmpty()) {
            terminal.note(none);
        } else {
            terminal.table(columns.stream().map(Column::heading).toList(), rows);
        }
    }
}
