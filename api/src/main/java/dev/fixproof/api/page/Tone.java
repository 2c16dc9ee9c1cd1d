package dev.fixproof.api.page;

/** How a state should strike the eye. Each has a shape as well as a colour. */
public enum Tone {
    GOOD("M5 8.3l2 2 4-4.4"),
    BAD("M5.6 5.6l4.8 4.8m0-4.8l-4.8 4.8"),
    WARN("M8 4.6v4m0 2.6v.1"),
    INFO("M8 7.4v4m0-6.6v.1"),
    PLAIN("M5.2 8h5.6"),
    BUSY("M8 4.5V8l2.3 1.6");

    private final String glyph;

    Tone(String glyph) {
        this.glyph = glyph;
    }

    /** An SVG path, within a circle on a grid of 16. */
    public String glyph() {
        return glyph;
    }

    public Badge saying(String label) {
        return new Badge(this, label);
    }
}
