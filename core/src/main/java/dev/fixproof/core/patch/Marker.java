package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * One ignore marker in a file.
 *
 * @param kind the marker's own words, without its rules
 * @param rules the rules that it silences; none means all
 * @param code the words of the code that it is on or, on a line of its own, above
 * @param above the nearest line above that code, and {@code below} the nearest under it
 */
record Marker(
        RepoPath path,
        int line,
        String text,
        String kind,
        Set<String> rules,
        List<String> code,
        String above,
        String below) {

    static final Comparator<Marker> BY_PLACE =
            Comparator.comparing(Marker::path).thenComparingInt(Marker::line);

    String identity() {
        return kind + rules + code;
    }

    boolean covers(Marker other) {
        return kind.equals(other.kind)
                && (rules.isEmpty() || (!other.rules.isEmpty() && rules.containsAll(other.rules)));
    }

    boolean standsWhere(Marker other) {
        return path.equals(other.path) && above.equals(other.above) && below.equals(other.below);
    }

    /** At least half of the words are shared; or a quarter, where the line above or below is the same too. */
    boolean marksCodeLike(Marker other) {
        Set<String> mine = Set.copyOf(code);
        Set<String> theirs = Set.copyOf(other.code);
        long shared = mine.stream().filter(theirs::contains).count();
        boolean neighbour = path.equals(other.path) && (above.equals(other.above) || below.equals(other.below));
        return shared > 0 && shared * (neighbour ? 8 : 4) >= mine.size() + theirs.size();
    }

    String describe() {
        return path + ":" + line + ": " + text;
    }
}
