package dev.fixproof.cli.terminal;

import java.util.ArrayList;
import java.util.List;

/** One line of styled text. Whatever is added stays on that line, and stays text. */
public final class Line {
    private final List<Piece> pieces = new ArrayList<>();

    private record Piece(Style style, String text) {}

    private Line() {}

    public static Line of(String text) {
        return of(Style.PLAIN, text);
    }

    public static Line of(Style style, String text) {
        return new Line().add(style, text);
    }

    public Line add(String text) {
        return add(Style.PLAIN, text);
    }

    public Line add(Style style, String text) {
        pieces.add(new Piece(style, ControlCodes.escape(text)));
        return this;
    }

    /** The line without its styles, and with control codes spelled out. */
    public String plain() {
        return render(false);
    }

    String render(boolean colour) {
        StringBuilder line = new StringBuilder();
        for (Piece piece : pieces) {
            line.append(colour ? piece.style().paint(piece.text()) : piece.text());
        }
        return line.toString();
    }
}
