package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Settles what can be known of an alert only from the whole report: which of its twins it is, and whether it shares a
 * line with a secret that another rule found. Keeps a few numbers of each alert, and no text.
 */
final class Census {
    private record Spot(
            int index, long quoting, long withholding, int file, int line, int end, int column, int detail) {}

    private final List<Spot> spots = new ArrayList<>();
    private final Map<Integer, NavigableMap<Integer, Integer>> secretLinesByFile = new HashMap<>();
    private final BitSet withheld = new BitSet();
    private int[] occurrences = new int[0];

    void count(Draft draft) {
        if (spots.size() == Reports.MAX_ALERTS) {
            throw Document.tooLarge("has over %d results".formatted(Reports.MAX_ALERTS));
        }
        Secrets.classify(draft);
        int file = Objects.hashCode(draft.path);
        if (draft.kind == Kind.SECRET) {
            withheld.set(spots.size());
            if (draft.line > 0) {
                secretLinesByFile
                        .computeIfAbsent(file, unused -> new TreeMap<>())
                        .merge(draft.line, draft.endLine, Math::max);
            }
        }
        spots.add(new Spot(
                spots.size(),
                HexFormat.fromHexDigitsToLong(Fingerprint.of(draft, false), 0, 16),
                HexFormat.fromHexDigitsToLong(Fingerprint.of(draft, true), 0, 16),
                file,
                draft.line,
                draft.endLine,
                draft.column,
                detail(draft)));
    }

    /** Tells apart twins on one spot, such as two versions of a package. */
    private static int detail(Draft draft) {
        return draft.dependency != null
                ? Objects.hash(draft.path, draft.dependency.version())
                : Objects.hash(draft.path, draft.endLine, draft.message, draft.snippet, draft.request);
    }

    /** Ends the count, and returns it. */
    int close() {
        secretLinesByFile.values().forEach(Census::extendToFurthestEnd);
        spots.stream().filter(this::touchesSecret).forEach(spot -> withheld.set(spot.index()));
        Comparator<Spot> order = Comparator.comparingLong(this::group)
                .thenComparingInt(Spot::line)
                .thenComparingInt(Spot::column)
                .thenComparingInt(Spot::detail);
        spots.sort(order);
        occurrences = new int[spots.size()];
        for (int i = 1; i < spots.size(); i++) {
            Spot previous = spots.get(i - 1);
            Spot spot = spots.get(i);
            if (group(previous) == group(spot)) {
                boolean repeat = order.compare(previous, spot) == 0;
                occurrences[spot.index()] = occurrences[previous.index()] + (repeat ? 0 : 1);
            }
        }
        spots.clear();
        return occurrences.length;
    }

    Alert finish(Draft draft, int index) {
        Secrets.classify(draft);
        return draft.toAlert(withheld.get(index), draft.fingerprint != null ? draft.occurrence : occurrences[index]);
    }

    private long group(Spot spot) {
        return withheld.get(spot.index()) ? spot.withholding() : spot.quoting();
    }

    /** Lets one look-up find an overlap, even where one secret's lines lie within another's. */
    private static void extendToFurthestEnd(NavigableMap<Integer, Integer> ends) {
        int furthest = 0;
        for (Map.Entry<Integer, Integer> lines : ends.entrySet()) {
            furthest = Math.max(furthest, lines.getValue());
            lines.setValue(furthest);
        }
    }

    private boolean touchesSecret(Spot spot) {
        NavigableMap<Integer, Integer> ends = secretLinesByFile.get(spot.file());
        Map.Entry<Integer, Integer> nearest = ends == null ? null : ends.floorEntry(spot.end());
        return nearest != null && nearest.getValue() >= spot.line();
    }
}
