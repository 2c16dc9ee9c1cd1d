package dev.fixproof.sandbox.docker;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.stream.Background;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Starts relays, and keeps each used one for its tenant's next cell: a network namespace is the dearest part of one. */
final class Relays {
    private static final Duration LONGEST_SERVICE = Duration.ofHours(1);

    private final Fleet fleet;
    private final int mostKept;
    private final Duration pause;
    private final List<Kept> kept = new ArrayList<>();

    /**
     * A relay that exists, so that containers can be created on its namespace while it starts.
     *
     * @param tenant whose code has run beside it, if anyone's
     */
    record Lease(
            Fleet.Created created,
            CompletableFuture<Relay> relay,
            Instant born,
            @Nullable String tenant) {
        DockerContainer container() {
            return created.container();
        }

        List<Isolation.Part> isolation() {
            return created.isolation();
        }
    }

    /** A relay whose last cell is being removed; {@code clean} tells whether it may then be used. */
    private record Kept(Lease lease, CompletableFuture<Boolean> clean, Instant since) {}

    /** Removing a container keeps the engine busy, so {@code pause} lets the proof's result reach its caller first. */
    Relays(Fleet fleet, int mostKept, Duration pause) {
        this.pause = pause;
        this.fleet = fleet;
        this.mostKept = mostKept;
    }

    /** Waits for a relay that is being cleared, if the tenant has one: that is sooner and cheaper than a new one. */
    Lease lease(String tenant) {
        for (Kept next = take(tenant); next != null; next = take(tenant)) {
            if (Background.await(next.clean()) && !next.lease().relay().join().isLost()) {
                return next.lease();
            }
            discard(next.lease());
        }
        Fleet.Created created = fleet.create(Blueprint.ofRelay(fleet.image(Relay.IMAGE)));
        CompletableFuture<Relay> relay = Background.supply(() -> {
            created.container().start();
            return Relay.attach(created.container());
        });
        return new Lease(created, relay, Instant.now(), null);
    }

    /** Removes a cell's containers, without waiting, and keeps its relay if nothing of the cell is left. */
    void giveBack(Lease lease, String tenant, List<DockerContainer> cell) {
        CompletableFuture<Boolean> clean = Background.supply(() -> {
            LockSupport.parkNanos(pause.toNanos());
            try {
                return fleet.remove(cell)
                        && lease.born().plus(LONGEST_SERVICE).isAfter(Instant.now())
                        && Background.await(lease.relay()).reset();
            } catch (FixproofException e) {
                return false;
            }
        });
        Lease used = new Lease(lease.created(), lease.relay(), lease.born(), tenant);
        synchronized (this) {
            kept.add(new Kept(used, clean, Instant.now()));
            if (kept.size() > mostKept) {
                discard(kept.remove(0).lease());
            }
        }
    }

    void discard(Lease lease) {
        Background.THREADS.execute(() -> fleet.remove(List.of(lease.container())));
    }

    synchronized void expire(Instant unusedSince) {
        Predicate<Kept> expired = each -> each.since().isBefore(unusedSince);
        kept.stream().filter(expired).forEach(each -> discard(each.lease()));
        kept.removeIf(expired);
    }

    private synchronized @Nullable Kept take(String tenant) {
        for (int i = 0; i < kept.size(); i++) {
            if (tenant.equals(kept.get(i).lease().tenant())) {
                return kept.remove(i);
            }
        }
        return null;
    }
}
