package dev.fixproof.sandbox.pool;

import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.sandbox.stream.Background;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Decides when used cells are replaced. Starting one takes the processor from the proofs in flight, so it waits for a
 * lull unless the shape is about to run out. A shape that did run low gets one more, so its stock grows to its bursts.
 */
final class Refills {
    /** The two sides of a proof. */
    private static final int RESERVE = 2;

    private static final Duration LULL = Duration.ofMillis(60);

    private final WarmCells warm;
    private final int mostOwed;
    private final Queue<CellSpec> owed = new ArrayDeque<>();
    private int inUse;
    private long closings;

    Refills(WarmCells warm, int mostOwed) {
        this.warm = warm;
        this.mostOwed = mostOwed;
    }

    synchronized void opened() {
        inUse++;
    }

    synchronized void closed(CellSpec spec) {
        inUse--;
        if (warm.stock(spec) < RESERVE) {
            var unused = warm.add(spec);
        }
        owed.add(spec);
        if (owed.size() > mostOwed) {
            owed.remove();
        }
        long closing = ++closings;
        Background.after(LULL, () -> repay(closing));
    }

    /** One cell at a time, and only while nothing has happened since that closing. */
    private synchronized void repay(long closing) {
        if (inUse == 0 && closing == closings && !owed.isEmpty()) {
            var unused = warm.add(owed.remove()).thenRunAsync(() -> repay(closing), Background.THREADS);
        }
    }
}
