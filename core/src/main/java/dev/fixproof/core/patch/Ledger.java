package dev.fixproof.core.patch;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one patch has cost so far, and what was repaired in it. A small patch can ask for a great deal of work. */
final class Ledger {
    static final int MAX_FILE_BYTES = 64 << 20;

    private static final long MAX_STEPS = 1L << 29;
    private static final long MAX_GROWTH = 256L << 20;
    private static final int MAX_REPAIRS = 50;

    private final Set<String> repairs = new LinkedHashSet<>();
    private int unlisted;
    private long steps;
    private long growth;

    /** A step is a byte read or a line compared. */
    void work(long more) {
        steps += more;
        if (steps > MAX_STEPS) {
            throw new Refusal("The patch goes over the same large files too often. Send it as one diff, with right"
                    + " line numbers.");
        }
    }

    void wrote(long bytes) {
        growth += bytes;
        if (growth > MAX_GROWTH) {
            throw new Refusal("The files that the patch writes exceed %d MiB.".formatted(MAX_GROWTH >> 20));
        }
    }

    void repaired(String what) {
        if (repairs.size() < MAX_REPAIRS) {
            repairs.add(what);
        } else if (!repairs.contains(what)) {
            unlisted++;
        }
    }

    List<String> repairs() {
        List<String> all = new ArrayList<>(repairs);
        if (unlisted > 0) {
            all.add("and " + unlisted + " more");
        }
        return List.copyOf(all);
    }
}
