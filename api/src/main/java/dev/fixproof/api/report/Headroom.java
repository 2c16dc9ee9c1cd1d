package dev.fixproof.api.report;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.fault.FixproofException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Lets only so many megabytes of reports be read at once, since reading takes memory in step with size. A lease is
 * taken once the bytes have arrived, so a slow sender holds up nobody; and one under a megabyte never waits.
 */
@Component
public class Headroom {
    private static final int MEGABYTES = 64;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Semaphore free = new Semaphore(MEGABYTES, true);

    /** One request's share, which starts empty. */
    public final class Lease implements AutoCloseable {
        private int held;

        /** Waits until this many bytes may be read. */
        public void cover(long bytes) {
            int needed = (int) Math.min(MEGABYTES, bytes >> 20);
            if (needed <= held) {
                return;
            }
            // Two leases that each held some while waiting for more would wait for each other.
            close();
            try {
                if (!free.tryAcquire(needed, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                    throw new Problem(
                            ProblemType.UNAVAILABLE, "Other large reports are being imported. Try again.", PATIENCE);
                }
            } catch (InterruptedException e) {
                throw FixproofException.cancelled(e);
            }
            held = needed;
        }

        @Override
        public void close() {
            free.release(held);
            held = 0;
        }
    }

    public Lease lease() {
        return new Lease();
    }
}
