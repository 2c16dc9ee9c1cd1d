package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds where in one file each hunk belongs: at its stated line, or else at the only place that it fits. */
final class Placer {
    /** A line compared costs about as much as this many bytes read. */
    private static final int STEP = 4;

    private final RepoPath path;
    private final List<String> lines;
    private final Ledger ledger;
    private final Map<String, List<Integer>> index = new HashMap<>();

    /** How far the last hunk lay from its stated line. */
    private int drift;

    Placer(RepoPath path, List<String> lines, Ledger ledger) {
        this.path = path;
        this.lines = lines;
        this.ledger = ledger;
    }

    boolean fitsAnywhere(Hunk hunk) {
        List<String> old = hunk.oldLines();
        return fits(old, hunk.start()) || !search(old).isEmpty();
    }

    int place(Hunk hunk) {
        List<String> old = hunk.oldLines();
        int at = find(hunk, old);
        if (hunk.start() >= 0) {
            drift = at - hunk.start();
        }
        if (at != hunk.start() && !lines.isEmpty()) {
            ledger.repaired("placed the hunk at line %d of the patch by its context, at line %d of %s"
                    .formatted(hunk.patchLine(), at + 1, path));
        }
        return at;
    }

    private int find(Hunk hunk, List<String> old) {
        if (old.isEmpty()) {
            if (!lines.isEmpty() && (hunk.start() < 0 || hunk.start() > lines.size() || drift != 0)) {
                throw refusal(hunk, "has no context, and no line number that can be trusted.");
            }
            return lines.isEmpty() ? 0 : hunk.start();
        }
        if (hunk.endsWithoutNewline('\0')) {
            if (!fits(old, lines.size() - old.size())) {
                throw mismatch(hunk, old);
            }
            return lines.size() - old.size();
        }
        boolean asStated = fits(old, hunk.start());
        boolean drifted = hunk.start() >= 0 && drift != 0 && fits(old, hunk.start() + drift);
        if (asStated != drifted) {
            return hunk.start() + (drifted ? drift : 0);
        }
        List<Integer> places = search(old);
        if (places.isEmpty()) {
            throw mismatch(hunk, old);
        } else if (places.size() > 1) {
            throw refusal(
                    hunk,
                    "fits at line %d and at line %d, and its line number does not settle which. Give more context."
                            .formatted(places.get(0) + 1, places.get(1) + 1));
        }
        return places.get(0);
    }

    /** Up to two places. Only those of the hunk's rarest line are tried. */
    private List<Integer> search(List<String> old) {
        int rarest = rarestLine(old, true);
        return placesOf(old.get(rarest)).stream()
                .map(place -> place - rarest)
                .filter(at -> fits(old, at))
                .limit(2)
                .toList();
    }

    private int rarestLine(List<String> old, boolean evenIfAbsent) {
        return IntStream.range(0, old.size())
                .boxed()
                .filter(i -> evenIfAbsent || !placesOf(old.get(i)).isEmpty())
                .min(Comparator.comparingInt(i -> placesOf(old.get(i)).size()))
                .orElse(0);
    }

    private List<Integer> placesOf(String line) {
        if (index.isEmpty()) {
            for (int i = 0; i < lines.size(); i++) {
                index.computeIfAbsent(Text.bare(lines.get(i)), key -> new ArrayList<>(1))
                        .add(i);
            }
        }
        return index.getOrDefault(Text.bare(line), List.of());
    }

    private boolean fits(List<String> old, int at) {
        return at >= 0 && matching(old, at) == old.size();
    }

    private int matching(List<String> old, int at) {
        int count = 0;
        while (count < old.size() && at + count < lines.size()) {
            ledger.work(STEP + old.get(count).length() / 16);
            if (!Text.sameButForEnding(old.get(count), lines.get(at + count))) {
                break;
            }
            count++;
        }
        return count;
    }

    /** Shows the first difference at the likeliest place, which is what the patch's author needs to mend it. */
    private Refusal mismatch(Hunk hunk, List<String> old) {
        int rarest = rarestLine(old, false);
        int at = placesOf(old.get(rarest)).stream()
                .map(place -> Math.max(0, place - rarest))
                .min(Comparator.comparingInt(place -> Math.abs(place - hunk.start())))
                .orElse(Math.max(0, hunk.start()));
        int same = matching(old, at);
        if (same == old.size()) {
            return refusal(hunk, "is marked as the end of the file, but more lines follow.");
        }
        String found = at + same < lines.size()
                ? "line %d is %s".formatted(at + same + 1, Text.quote(lines.get(at + same)))
                : "the file has ended";
        return refusal(hunk, "does not match: it expects %s where %s.".formatted(Text.quote(old.get(same)), found));
    }

    private Refusal refusal(Hunk hunk, String why) {
        return Refusal.atLine(hunk.patchLine(), "the hunk for " + path + " " + why);
    }
}
