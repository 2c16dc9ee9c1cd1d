package dev.fixproof.sandbox.pool;

import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.sandbox.stream.Background;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cells that were started ahead of need, oldest first. When it is full, the shape that has most makes room. */
final class WarmCells {
    private final int capacity;
    private final Function<CellSpec, Started> starter;
    private final List<Entry> entries = new ArrayList<>();

    private record Entry(CellSpec spec, CompletableFuture<Started> cell, Instant since) {
        boolean isReady() {
            return cell.isDone() && !cell.isCompletedExceptionally();
        }

        boolean serves(CellSpec wanted) {
            CellSpec shape = new CellSpec(
                    wanted.tenant(), spec.image(), spec.limits(), spec.sourceRoom(), spec.services(), spec.kitPlace());
            return spec.equals(wanted)
                    || (shape.equals(wanted) && isReady() && cell.join().mayServe(wanted.tenant()));
        }
    }

    WarmCells(int capacity, Function<CellSpec, Started> starter) {
        this.capacity = capacity;
        this.starter = starter;
    }

    /** A ready cell if there is one, or else the one that has been starting longest. */
    synchronized @Nullable CompletableFuture<Started> take(CellSpec spec) {
        List<Entry> fitting =
                entries.stream().filter(entry -> entry.serves(spec)).toList();
        if (fitting.isEmpty()) {
            return null;
        }
        Entry best = fitting.stream().filter(Entry::isReady).findFirst().orElse(fitting.get(0));
        entries.remove(best);
        return best.cell();
    }

    /** How many cells are ready or starting that could serve for this one. */
    synchronized int stock(CellSpec spec) {
        return (int) entries.stream().filter(entry -> entry.serves(spec)).count();
    }

    synchronized void ensure(CellSpec spec, int count) {
        for (int missing = Math.min(count, capacity) - stock(spec); missing > 0; missing--) {
            var unused = add(spec);
        }
    }

    /** Starts one more if there is room for it, and completes when that is over. */
    synchronized CompletableFuture<?> add(CellSpec spec) {
        if (entries.size() >= capacity && !makeRoomFor(spec)) {
            return CompletableFuture.completedFuture(false);
        }
        Entry entry = new Entry(spec, Background.supply(() -> starter.apply(spec)), Instant.now());
        entries.add(entry);
        return entry.cell();
    }

    /** Drops the cells that are old, have failed or have died. */
    void expire(Instant startedBefore) {
        List<Entry> all;
        synchronized (this) {
            all = List.copyOf(entries);
        }
        for (Entry entry : all) {
            if (entry.since().isBefore(startedBefore)
                    || (entry.cell().isDone()
                            && !(entry.isReady() && entry.cell().join().isFit()))) {
                drop(entry);
            }
        }
    }

    synchronized int ready() {
        return (int) entries.stream().filter(Entry::isReady).count();
    }

    static void abandon(CompletableFuture<Started> cell) {
        var unused = cell.thenAccept(Started::discard);
    }

    private boolean makeRoomFor(CellSpec spec) {
        Map<CellSpec, Long> counts =
                entries.stream().collect(Collectors.groupingBy(Entry::spec, Collectors.counting()));
        long own = counts.getOrDefault(spec, 0L);
        ToLongFunction<Entry> share = entry -> counts.getOrDefault(entry.spec(), 0L);
        return entries.stream()
                .filter(entry -> own == 0 || share.applyAsLong(entry) > own + 1)
                .max(Comparator.comparingLong(share))
                .map(this::drop)
                .orElse(false);
    }

    private synchronized boolean drop(Entry entry) {
        boolean present = entries.remove(entry);
        if (present) {
            abandon(entry.cell());
        }
        return present;
    }
}
