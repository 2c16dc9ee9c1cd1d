package dev.fixproof.api.verification;

import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the proof that one thread runs: reports its progress, and interrupts it once it is unwanted or overdue. */
final class RunningProof implements Progress {
    private static final Logger log = LoggerFactory.getLogger(RunningProof.class);

    /** Most proofs end sooner, and so cost no report. */
    private static final long REPORT_MILLIS = 500;

    private final UUID id;
    private final Instant deadline;
    private final Predicate<Verification.Steps> report;
    private volatile @Nullable Step baseline;
    private volatile @Nullable Step patched;
    private @Nullable Thread prover;

    /** The report answers whether the proof is still wanted. */
    RunningProof(UUID id, Duration timeLimit, Predicate<Verification.Steps> report) {
        this.id = id;
        this.deadline = Instant.now().plus(timeLimit);
        this.report = report;
    }

    Proof watch(ScheduledExecutorService watchers, Supplier<Proof> proof) {
        runBy(Thread.currentThread());
        ScheduledFuture<?> checks =
                watchers.scheduleWithFixedDelay(this::check, REPORT_MILLIS, REPORT_MILLIS, TimeUnit.MILLISECONDS);
        try {
            return proof.get();
        } finally {
            checks.cancel(false);
            runBy(null);
            // An interrupt was meant for the proof, and would fail the transaction that follows it.
            Thread.interrupted();
        }
    }

    @Override
    public void step(Side side, Step step) {
        switch (side) {
            case BASELINE -> baseline = step;
            case PATCHED -> patched = step;
        }
    }

    void abandonIf(UUID ended) {
        if (id.equals(ended)) {
            interrupt();
        }
    }

    boolean ranOutOfTime() {
        return Instant.now().isAfter(deadline);
    }

    private void check() {
        try {
            if (ranOutOfTime() || !report.test(new Verification.Steps(baseline, patched))) {
                interrupt();
            }
        } catch (RuntimeException e) {
            log.debug("Progress was not recorded; the proof goes on", e);
        }
    }

    private synchronized void runBy(@Nullable Thread thread) {
        prover = thread;
    }

    private synchronized void interrupt() {
        if (prover != null) {
            prover.interrupt();
            prover = null;
        }
    }
}
