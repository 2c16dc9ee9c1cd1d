package dev.fixproof.cli.terminal;

/** How a piece of text looks where there is colour. */
public enum Style {
    PLAIN("0"),
    STRONG("1"),
    FAINT("2"),
    GOOD("1;32"),
    BAD("1;31"),
    UNSURE("1;33");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String paint(String text) {
        return this == PLAIN ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
    }
}
