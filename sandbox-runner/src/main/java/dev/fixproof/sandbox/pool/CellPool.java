package dev.fixproof.sandbox.pool;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.sandbox.stream.Background;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Hands out cells, whatever engine starts them, and keeps some ready ahead of need. */
public final class CellPool {
    private final Function<CellSpec, Started> starter;
    private final boolean replacesClosed;
    private final WarmCells warm;
    private final Refills refills;
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    public CellPool(int warmCells, boolean replacesClosed, Function<CellSpec, Started> starter) {
        this.starter = starter;
        this.replacesClosed = replacesClosed;
        this.warm = new WarmCells(warmCells, starter);
        this.refills = new Refills(warm, warmCells);
    }

    public Cell open(CellSpec spec) {
        CompletableFuture<Started> ahead = warm.take(spec);
        boolean wasReady = ahead != null && ahead.isDone();
        CompletableFuture<Started> coming =
                Background.supply(() -> ahead == null ? starter.apply(spec) : fit(ahead, spec));
        try {
            Started cell = Background.await(coming);
            boolean hit = wasReady && ahead != null && !ahead.isCompletedExceptionally() && cell.equals(ahead.join());
            (hit ? hits : misses).increment();
            if (!replacesClosed) {
                return cell.handTo(spec.tenant(), () -> {});
            }
            Cell opened = cell.handTo(spec.tenant(), () -> refills.closed(spec));
            refills.opened();
            return opened;
        } catch (FixproofException e) {
            WarmCells.abandon(coming);
            throw e;
        }
    }

    public void prepare(CellSpec spec, int count) {
        warm.ensure(spec, count);
    }

    /** Drops the waiting cells that are old, have failed or have died. */
    public void expire(Instant startedBefore) {
        warm.expire(startedBefore);
    }

    /** How many cells were ready when they were asked for. */
    public long hits() {
        return hits.sum();
    }

    /** How many cells had to be waited for. */
    public long misses() {
        return misses.sum();
    }

    public int ready() {
        return warm.ready();
    }

    /** The cell that was started ahead, unless it has since failed, died or gone stale. */
    private Started fit(CompletableFuture<Started> ahead, CellSpec spec) {
        Started cell = ahead.exceptionally(failure -> null).join();
        if (cell != null && cell.isFit()) {
            return cell;
        }
        WarmCells.abandon(ahead);
        return starter.apply(spec);
    }
}
