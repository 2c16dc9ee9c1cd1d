package dev.fixproof.core.patch;

import com.github.difflib.algorithm.myers.MyersDiff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The differences between two lists of lines.
 *
 * <p>Myers's algorithm takes quadratic time on a rewritten file. So lines that each side has once pin the two
 * together first, as in patience diff, and it only gets the short stretches between them.
 */
final class LineDiff {
    private static final int MAX_STRETCH = 1000;
    private static final int REPEATED = -1;

    /** Old lines {@code oldFrom} up to {@code oldTo} became new lines {@code newFrom} up to {@code newTo}. */
    record Change(int oldFrom, int oldTo, int newFrom, int newTo) {}

    private record Pin(int old, int fresh) {}

    private LineDiff() {}

    static List<Change> between(List<String> old, List<String> fresh) {
        List<Change> changes = new ArrayList<>();
        List<Pin> pins = pins(old, fresh);
        pins.add(new Pin(old.size(), fresh.size()));
        Pin last = new Pin(-1, -1);
        for (Pin pin : pins) {
            Change stretch = trim(new Change(last.old() + 1, pin.old(), last.fresh() + 1, pin.fresh()), old, fresh);
            List<String> removed = old.subList(stretch.oldFrom(), stretch.oldTo());
            List<String> added = fresh.subList(stretch.newFrom(), stretch.newTo());
            if (removed.size() + added.size() > MAX_STRETCH || removed.isEmpty() != added.isEmpty()) {
                changes.add(stretch);
            } else if (!removed.isEmpty()) {
                new MyersDiff<String>()
                        .computeDiff(removed, added, null).stream()
                                .map(found -> new Change(
                                        stretch.oldFrom() + found.startOriginal,
                                        stretch.oldFrom() + found.endOriginal,
                                        stretch.newFrom() + found.startRevised,
                                        stretch.newFrom() + found.endRevised))
                                .sorted((one, other) -> Integer.compare(one.oldFrom(), other.oldFrom()))
                                .forEach(changes::add);
            }
            last = pin;
        }
        return changes;
    }

    private static Change trim(Change stretch, List<String> old, List<String> fresh) {
        int most = Math.min(stretch.oldTo() - stretch.oldFrom(), stretch.newTo() - stretch.newFrom());
        int head = 0;
        while (head < most && old.get(stretch.oldFrom() + head).equals(fresh.get(stretch.newFrom() + head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < most
                && old.get(stretch.oldTo() - tail - 1).equals(fresh.get(stretch.newTo() - tail - 1))) {
            tail++;
        }
        return new Change(
                stretch.oldFrom() + head, stretch.oldTo() - tail, stretch.newFrom() + head, stretch.newTo() - tail);
    }

    /** The longest run of unique lines that stand in the same order on both sides. */
    private static List<Pin> pins(List<String> old, List<String> fresh) {
        Map<String, Integer> inOld = places(old);
        Map<String, Integer> inFresh = places(fresh);
        int[] ends = new int[old.size()];
        int[] endsAt = new int[old.size()];
        int[] previous = new int[old.size()];
        int length = 0;
        for (int i = 0; i < old.size(); i++) {
            int there = inFresh.getOrDefault(old.get(i), REPEATED);
            if (there != REPEATED && inOld.getOrDefault(old.get(i), REPEATED) == i) {
                int slot = -Arrays.binarySearch(ends, 0, length, there) - 1;
                ends[slot] = there;
                endsAt[slot] = i;
                previous[i] = slot == 0 ? -1 : endsAt[slot - 1];
                length = Math.max(length, slot + 1);
            }
        }
        Pin[] pins = new Pin[length];
        for (int i = length == 0 ? -1 : endsAt[length - 1]; i >= 0; i = previous[i]) {
            pins[--length] = new Pin(i, inFresh.getOrDefault(old.get(i), REPEATED));
        }
        return new ArrayList<>(Arrays.asList(pins));
    }

    private static Map<String, Integer> places(List<String> lines) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            places.merge(lines.get(i), i, (first, again) -> REPEATED);
        }
        return places;
    }
}
