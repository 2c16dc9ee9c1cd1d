package dev.fixproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One call of the command line, in this JVM, with what it printed. */
public record Run(int exit, String out, String err) {
    public static final Path ROOT = Path.of(System.getProperty("fixproof.root"));

    public static Run fixproof(Object... arguments) {
        return with(Map.of(), arguments);
    }

    public static Run with(Map<String, String> environment, Object... arguments) {
        return typing("", environment, arguments);
    }

    public static Run typing(String input, Map<String, String> environment, Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var terminal = new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false, false);
        int exit = Main.run(
                new Shell(terminal, environment),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    public List<JsonNode> jsonLines() {
        return out.lines().map(line -> Json.mapper().readTree(line)).toList();
    }
}
