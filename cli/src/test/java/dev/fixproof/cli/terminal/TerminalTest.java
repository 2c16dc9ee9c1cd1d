package dev.fixproof.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TerminalTest {
    private static final String HOSTILE = "a\u001b]0;title\u0007\u009b2J\b\u007f" + (char) 0x202e + "é😀";

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    private Terminal terminal(boolean isScreen) {
        return new Terminal(InputStream.nullInputStream(), screen, screen, isScreen, isScreen);
    }

    @Test
    void noWayOfPrintingLetsAControlCodeThrough() {
        Terminal terminal = terminal(false);

        terminal.print(HOSTILE);
        terminal.print(Line.of(Style.BAD, HOSTILE + "\r"));
        terminal.note(HOSTILE);
        terminal.json(Map.of("text", HOSTILE));
        terminal.table(List.of("A"), List.of(List.of(HOSTILE)));

        assertThat(screen.toString(UTF_8)).matches("[ -~\né😀]+").contains("é😀");
    }

    @Test
    void escapedJsonMeansTheSame() {
        terminal(false).json(List.of(HOSTILE + "\n"));

        assertThat(Json.mapper().readTree(screen.toByteArray()).get(0).asString())
                .isEqualTo(HOSTILE + "\n");
    }

    @Test
    void aLineCannotForgeAnother() {
        terminal(false).print(Line.of("x\nVERIFIED fix.diff"));

        assertThat(screen.toString(UTF_8)).hasLineCount(1);
    }

    @Test
    void aStatusIsErasedBeforeTheNextLine() {
        Terminal terminal = terminal(true);

        terminal.status("working");
        terminal.print(Line.of(Style.GOOD, "done"));

        assertThat(screen.toString(UTF_8)).containsSubsequence("working", "\r\u001b[K", "\u001b[1;32mdone");
    }

    @Test
    void aPipeGetsNoStatus() {
        terminal(false).status("working");

        assertThat(screen.size()).isZero();
    }
}
