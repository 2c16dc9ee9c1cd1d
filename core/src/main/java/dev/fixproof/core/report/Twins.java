package dev.fixproof.core.report;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pairs identical alerts with the findings of an earlier scan. Counting down the file is not enough: once the first of
 * three is fixed, the second would inherit its kit and verdict.
 */
final class Twins {
    private static final int MAX_CHOICES = 2_000_000;

    private Twins() {}

    /** The occurrence of each of these ascending lines: an open finding's, else a closed one's, else a new one. */
    static int[] occurrences(int[] lines, Collection<? extends Earlier> earlier) {
        if (lines.length == 1 && earlier.size() <= 1) {
            return new int[] {earlier.isEmpty() ? 0 : earlier.iterator().next().occurrence()};
        }
        int[] occurrences = new int[lines.length];
        Arrays.fill(occurrences, -1);
        for (boolean open : new boolean[] {true, false}) {
            List<? extends Earlier> candidates = earlier.stream()
                    .filter(finding -> finding.open() == open)
                    .sorted(Comparator.comparingInt(Earlier::line).thenComparingInt(Earlier::occurrence))
                    .toList();
            int[] unpaired = IntStream.range(0, lines.length)
                    .filter(i -> occurrences[i] < 0)
                    .toArray();
            int[] now = IntStream.of(unpaired).map(i -> lines[i]).toArray();
            int[] before = candidates.stream().mapToInt(Earlier::line).toArray();
            boolean grew = now.length >= before.length;
            int[] partners = grew ? nearest(before, now) : nearest(now, before);
            for (int i = 0; i < partners.length; i++) {
                occurrences[unpaired[grew ? partners[i] : i]] =
                        candidates.get(grew ? i : partners[i]).occurrence();
            }
        }
        int next = earlier.stream().mapToInt(Earlier::occurrence).max().orElse(-1) + 1;
        for (int i = 0; i < occurrences.length; i++) {
            if (occurrences[i] < 0) {
                occurrences[i] = next++;
            }
        }
        return occurrences;
    }

    /** For each of the few lines, an index into the many, such that order is kept and lines move least. */
    private static int[] nearest(int[] few, int[] many) {
        int spare = many.length - few.length;
        int[] partners = IntStream.range(0, few.length).toArray();
        if (spare == 0 || (long) few.length * spare > MAX_CHOICES) {
            return partners;
        }
        // least[s] is the cost of pairing the lines so far while passing over at most s of the many.
        long[] least = new long[spare + 1];
        boolean[][] passed = new boolean[few.length][spare + 1];
        for (int i = 0; i < few.length; i++) {
            for (int s = 0; s <= spare; s++) {
                long paired = least[s] + Math.abs((long) few[i] - many[i + s]);
                passed[i][s] = s > 0 && least[s - 1] <= paired;
                least[s] = passed[i][s] ? least[s - 1] : paired;
            }
        }
        int skipped = spare;
        for (int i = few.length - 1; i >= 0; i--) {
            while (passed[i][skipped]) {
                skipped--;
            }
            partners[i] = i + skipped;
        }
        return partners;
    }
}
