package dev.fixproof.api.verification;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.database.Signals;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Moves verifications from queued to ended. Each method needs a transaction, and takes its locks in one order: the
 * finding, the tenant's queue, the verification.
 *
 * <p>Only as many of a tenant's verifications as it may run at once are handed to the workers. When one ends, the next
 * joins the back of the shared queue, so tenants take turns however many each has waiting.
 */
@Component
class ProofQueue {
    static final Job.Type PROVE = new Job.Type("prove", Job.Lane.SANDBOX);
    static final String ENDED = "verification-ended";

    private static final String LOCK = "proof-queue";

    private final VerificationStore store;
    private final Tenancy tenancy;
    private final Findings findings;
    private final Quotas quotas;
    private final Jobs jobs;
    private final Signals signals;
    private final ApplicationEventPublisher events;

    ProofQueue(
            VerificationStore store,
            Tenancy tenancy,
            Findings findings,
            Quotas quotas,
            Jobs jobs,
            Signals signals,
            ApplicationEventPublisher events) {
        this.store = store;
        this.tenancy = tenancy;
        this.findings = findings;
        this.quotas = quotas;
        this.jobs = jobs;
        this.signals = signals;
        this.events = events;
    }

    UUID add(UUID attemptId, Finding locked) {
        tenancy.lock(LOCK);
        int cap = quotas.of(Tenancy.current()).queueLength();
        if (store.pending() >= cap) {
            throw new Problem(
                    ProblemType.QUEUE_FULL,
                    "The tenant already has %d proofs queued or running. Try again later, or ask the operator to raise 'queueLength'."
                            .formatted(cap),
                    Duration.ofSeconds(10));
        }
        UUID id = store.add(attemptId, locked);
        admit();
        return id;
    }

    /** Writes the result, unless another run or a cancellation got there first, and returns whether it did. */
    boolean end(VerificationStore.Run run, Verification.Status status, Proof proof) {
        Optional<Finding> finding = findings.lock(run.findingId());
        tenancy.lock(LOCK);
        if (finding.isEmpty() || !store.end(run, status, proof)) {
            return false;
        }
        boolean outdated = !run.sourceDigest().equals(finding.get().sourceDigest())
                || !run.kitDigest().equals(finding.get().kitDigest());
        if (outdated && proof.outcome() == Outcome.VERIFIED) {
            store.verifiedElsewhere(finding.get()).stream()
                    .filter(run.attemptId()::equals)
                    .forEach(attempt -> store.add(attempt, finding.get()));
        }
        admit();
        signals.send(ENDED, run.id());
        events.publishEvent(new VerificationEnded(store.withoutProof(run.id()), finding.get()));
        return true;
    }

    void cancel(Verification verification, Caller by) {
        findings.lock(verification.findingId());
        tenancy.lock(LOCK);
        VerificationStore.Run run = store.lockPending(verification.id())
                .orElseThrow(() -> new Problem(ProblemType.CONFLICT, "The verification has already ended."));
        end(run, Verification.Status.CANCELLED, run.failure(ErrorCode.CANCELLED, "Cancelled by " + by.name() + "."));
    }

    /** The verification keeps its place among the tenant's admitted ones while it waits. False if it is unwanted. */
    boolean retry(VerificationStore.Run run, boolean excused, Duration delay) {
        boolean wanted = store.putBack(run, excused);
        if (wanted) {
            jobs.enqueue(PROVE, run.id(), delay);
        }
        return wanted;
    }

    /** What was verified against the old source or kit must pass the new one. The queue's cap does not apply. */
    @EventListener
    void verifyAgain(FindingChanged change) {
        List<UUID> attempts = store.verifiedElsewhere(change.finding());
        if (!attempts.isEmpty()) {
            tenancy.lock(LOCK);
            attempts.forEach(attempt -> store.add(attempt, change.finding()));
            admit();
        }
    }

    private void admit() {
        store.admit(quotas.of(Tenancy.current()).concurrency()).forEach(id -> jobs.enqueue(PROVE, id));
    }
}
