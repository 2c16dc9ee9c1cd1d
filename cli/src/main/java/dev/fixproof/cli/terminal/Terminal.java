package dev.fixproof.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.json.Json;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Standard input, output and error, for any thread. Results go to stdout; notes, questions and progress go to stderr.
 * No text that passes through here reaches the terminal as a control code.
 */
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final String WRAP_OFF = "\u001b[?7l";
    private static final String WRAP_ON = "\u001b[?7h";
    private static final int WIDEST_COLUMN = 60;

    private final InputStream in;
    private final BufferedReader answers;
    private final OutputStream out;
    private final OutputStream err;
    private final boolean colour;
    private final boolean live;
    private boolean showsStatus;

    /**
     * Makes a terminal over any streams.
     *
     * @param colour stdout takes colours
     * @param live stderr is a screen, where a line can be redrawn
     */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean colour, boolean live) {
        this.in = in;
        this.answers = new BufferedReader(new InputStreamReader(in, UTF_8));
        this.out = out;
        this.err = err;
        this.colour = colour;
        this.live = live;
    }

    /** The process's own. Java can't ask whether one stream is a terminal, so the launcher tells it. */
    public static Terminal system() {
        boolean capable = !"dumb".equals(System.getenv("TERM"));
        boolean wantsColour =
                Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                capable && wantsColour && Boolean.getBoolean("fixproof.terminal.out"),
                capable && Boolean.getBoolean("fixproof.terminal.err"));
    }

    public boolean hasColour() {
        return colour;
    }

    public boolean isLive() {
        return live;
    }

    /** Prints one or more lines of a result. */
    public void print(String text) {
        write(out, escapeLines(text));
    }

    public void print(Line line) {
        write(out, line.render(colour) + "\n");
    }

    /** Prints a value as JSON, on one line. */
    public void json(Object value) {
        write(out, ControlCodes.escape(Json.mapper().writeValueAsString(value)) + "\n");
    }

    /** Prints a file's content: byte for byte into a pipe, and as harmless text onto a screen. */
    public void document(byte[] content) throws IOException {
        if (colour || Boolean.getBoolean("fixproof.terminal.out")) {
            print(new String(content, UTF_8));
        } else {
            out.write(content);
        }
    }

    /** Prints rows in aligned columns. A very long cell pushes its own row aside, and is never cut. */
    public void table(List<String> headings, List<List<String>> rows) {
        int[] widths = headings.stream().mapToInt(String::length).toArray();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(
                        widths[column], Math.min(WIDEST_COLUMN, row.get(column).length()));
            }
        }
        print(Line.of(Style.STRONG, aligned(headings, widths)));
        rows.forEach(row -> print(Line.of(aligned(row, widths))));
    }

    /** Tells the person something that is not the result. */
    public void note(String text) {
        write(err, escapeLines(text));
    }

    /** Shows a line until the next output replaces it; an empty one clears it. Does nothing unless {@link #isLive}. */
    public synchronized void status(String text) {
        if (live) {
            write(err, text.isEmpty() ? "" : WRAP_OFF + ControlCodes.escape(text) + WRAP_ON);
            showsStatus = !text.isEmpty();
        }
    }

    /** Asks for a line, and returns it stripped, or nothing at the end of input. */
    public Optional<String> ask(String question) {
        write(err, ControlCodes.escape(question) + " ");
        try {
            return Optional.ofNullable(answers.readLine()).map(String::strip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Standard input, for data. */
    public InputStream input() {
        return in;
    }

    /** Standard output as it is, unbuffered and unescaped, for a file's bytes. Leave it open. */
    public OutputStream rawOutput() {
        return out;
    }

    /** Standard output, unescaped, for Fixproof's own help text. */
    public PrintWriter outWriter() {
        return new PrintWriter(out, true, UTF_8);
    }

    /** Standard error, unescaped, for Fixproof's own help text. */
    public PrintWriter errWriter() {
        return new PrintWriter(err, true, UTF_8);
    }

    private static String aligned(List<String> cells, int[] widths) {
        List<String> padded = new ArrayList<>();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            padded.add(cell + " ".repeat(Math.max(0, widths[column] - cell.length())));
        }
        return String.join("  ", padded).stripTrailing();
    }

    private static String escapeLines(String text) {
        return String.join("\n", text.lines().map(ControlCodes::escape).toList()) + "\n";
    }

    private synchronized void write(OutputStream stream, String text) {
        try {
            if (showsStatus) {
                err.write(ERASE_LINE.getBytes(UTF_8));
                showsStatus = false;
            }
            stream.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
