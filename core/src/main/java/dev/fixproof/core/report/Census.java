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
import java.util.stream.IntStream;

/**
 * Settles what can be known of an alert only from the whole report: which of its twins it is, and whether it shares a
 * line with a secret that another rule found. Keeps a few numbers of each alert, and no text.
 */
final class Census {
    /** Its group is its shortened fingerprint, which becomes {@code groupIfWithheld} if its text has to go. */
    private record Spot(
            int index, long group, long groupIfWithheld, int file, int line, int end, int column, int detail) {
        Spot withheld() {
            return new Spot(index, groupIfWithheld, groupIfWithheld, file, line, end, column, detail);
        }
    }

    private final List<Spot> spots = new ArrayList<>();
    private final Map<Integer, NavigableMap<Integer, Integer>> secretLinesByFile = new HashMap<>();
    private final Map<Long, int[]> twinLines = new HashMap<>();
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
                shortened(Fingerprint.of(draft, false)),
                shortened(Fingerprint.of(draft, true)),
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
        spots.replaceAll(spot -> withheld.get(spot.index()) ? spot.withheld() : spot);
        Comparator<Spot> order = Comparator.comparingLong(Spot::group)
                .thenComparingInt(Spot::line)
                .thenComparingInt(Spot::column)
                .thenComparingInt(Spot::detail);
        spots.sort(order);
        occurrences = new int[spots.size()];
        for (int start = 0, end; start < spots.size(); start = end) {
            long group = spots.get(start).group();
            IntStream.Builder lines = IntStream.builder();
            int occurrence = -1;
            for (end = start; end < spots.size() && spots.get(end).group() == group; end++) {
                Spot spot = spots.get(end);
                if (end == start || order.compare(spots.get(end - 1), spot) != 0) {
                    occurrence++;
                    lines.add(Math.max(0, spot.line()));
                }
                occurrences[spot.index()] = occurrence;
            }
            if (occurrence > 0) {
                twinLines.put(group, lines.build().toArray());
            }
        }
        spots.clear();
        return occurrences.length;
    }

    Alert finish(Draft draft, int index) {
        Secrets.classify(draft);
        return draft.toAlert(withheld.get(index), draft.fingerprint != null ? draft.occurrence : occurrences[index]);
    }

    /** The lines of the alert and its twins, by occurrence. */
    int[] linesOfTwins(Alert alert) {
        return twinLines.getOrDefault(
                shortened(alert.fingerprint()), new int[] {Objects.requireNonNullElse(alert.line(), 0)});
    }

    private static long shortened(String fingerprint) {
        return HexFormat.fromHexDigitsToLong(fingerprint, 0, 16);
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
