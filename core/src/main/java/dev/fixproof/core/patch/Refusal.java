package dev.fixproof.core.patch;

/** Unwinds to {@link Patches#apply}, which turns it into a {@link PatchResult.Refused}. */
final class Refusal extends RuntimeException {
    private static final int MAX_LENGTH = 1000;

    Refusal(String why) {
        super(why.length() > MAX_LENGTH ? why.substring(0, MAX_LENGTH) + "..." : why, null, false, false);
    }

    static Refusal atLine(int line, String why) {
        return new Refusal("Line " + line + " of the patch: " + why);
    }
}
