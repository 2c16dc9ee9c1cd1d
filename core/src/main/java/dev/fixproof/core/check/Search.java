package dev.fixproof.core.check;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for one thing in one output, window by window, and remembers the first hit. */
public final class Search {
    private static final int CONTEXT = 300;
    private static final int MAX_HIT = 1000;
    private static final long REGEX_PATIENCE = TimeUnit.SECONDS.toNanos(2);

    /**
     * A stretch of output. Unless it is the first or the last, its edges are no real start or end.
     *
     * @param text it overlaps the window before
     */
    record Window(String text, boolean first, boolean last) {}

    private final Function<Window, Optional<String>> finder;
    private @Nullable String hit;
    private String surroundings = "";
    private boolean gaveUp;

    private Search(Function<Window, Optional<String>> finder) {
        this.finder = finder;
    }

    public static Search forFlag(Flag flag) {
        return new Search(window -> flag.findIn(window.text()));
    }

    public static Search forText(String needle) {
        return new Search(window -> window.text().contains(needle) ? Optional.of(needle) : Optional.empty());
    }

    public static Search forRegex(Pattern regex) {
        return new Search(window -> {
            int end = window.text().length();
            Matcher matcher = regex.matcher(new Impatient(window.text(), System.nanoTime() + REGEX_PATIENCE))
                    .region(window.first() ? 0 : 1, end)
                    .useAnchoringBounds(false)
                    .useTransparentBounds(true);
            // A hit that hangs on where the window happens to end is left to the next window.
            return matcher.find() && (window.last() || !matcher.requireEnd())
                    ? Optional.of(matcher.group())
                    : Optional.empty();
        });
    }

    public Optional<String> hit() {
        return Optional.ofNullable(hit);
    }

    /** Looks in the headers, or a script's stderr, as well. */
    public void scanBesideBody(Answer answer) {
        scan(new Window(answer.headerText() + answer.stderr(), true, true));
    }

    /** The hit with some text on either side. */
    String surroundings() {
        return surroundings;
    }

    /** True if a regex ran out of time or stack, so that the lack of a hit means nothing. */
    public boolean gaveUp() {
        return gaveUp;
    }

    void scan(Window window) {
        if (hit != null || gaveUp) {
            return;
        }
        try {
            finder.apply(window).ifPresent(found -> remember(found, window.text()));
        } catch (OutOfPatience | StackOverflowError e) {
            gaveUp = true;
        }
    }

    private void remember(String found, String text) {
        String kept = found.substring(0, Math.min(found.length(), MAX_HIT));
        int at = text.indexOf(kept);
        hit = kept;
        surroundings = text.substring(Math.max(0, at - CONTEXT), Math.min(text.length(), at + kept.length() + CONTEXT));
    }

    private static final class OutOfPatience extends RuntimeException {}

    /** The only way to stop a backtracking regex is to refuse it more characters. */
    private static final class Impatient implements CharSequence {
        private final String text;
        private final long deadline;
        private int reads;

        Impatient(String text, long deadline) {
            this.text = text;
            this.deadline = deadline;
        }

        @Override
        public char charAt(int index) {
            if ((++reads & 0xFFFFF) == 0 && System.nanoTime() - deadline > 0) {
                throw new OutOfPatience();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
