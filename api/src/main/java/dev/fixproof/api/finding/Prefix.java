package dev.fixproof.api.finding;

/** The start of a text, as a range that an index can serve. */
record Prefix(String text) {

    /** As PostgreSQL's {@code left}, which counts code points. */
    static Prefix of(String text, int length) {
        return new Prefix(
                text.substring(0, text.offsetByCodePoints(0, Math.min(length, text.codePointCount(0, text.length())))));
    }

    /** Sorts after whatever starts with the text. */
    String end() {
        return text + Character.toString(Character.MAX_CODE_POINT);
    }
}
