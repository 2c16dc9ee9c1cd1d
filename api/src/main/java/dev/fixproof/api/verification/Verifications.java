package dev.fixproof.api.verification;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Service;

/** What callers may ask of verifications. A fixer sees only its own. */
@Service
public class Verifications {
    private final VerificationStore store;
    private final ProofQueue queue;
    private final Waiters waiters;
    private final Tenancy tenancy;
    private final Findings findings;
    private final AuditLog audit;

    Verifications(
            VerificationStore store,
            ProofQueue queue,
            Waiters waiters,
            Tenancy tenancy,
            Findings findings,
            AuditLog audit) {
        this.store = store;
        this.queue = queue;
        this.waiters = waiters;
        this.tenancy = tenancy;
        this.findings = findings;
        this.audit = audit;
    }

    /** Queues a stored attempt against the locked finding's source and kit, in the transaction that stores it. */
    public UUID enqueue(UUID attemptId, Finding locked) {
        return queue.add(attemptId, locked);
    }

    public Verification get(Caller caller, UUID id) {
        return find(caller, id, true);
    }

    /** Completes the moment that the verification ends, or else after the wait. Until then it holds no thread. */
    public CompletableFuture<Verification> await(Caller caller, UUID id, int seconds) {
        return waiters.await(id, seconds, () -> get(caller, id), Verification::hasEnded);
    }

    public Page<Verification> list(Caller caller, VerificationQuery query, Paging paging) {
        caller.require(Permission.READ_FINDINGS);
        return tenancy.get(caller.tenant(), () -> store.page(caller, query, paging));
    }

    public byte[] patch(Caller caller, UUID id) {
        return tenancy.get(
                caller.tenant(), () -> store.patch(find(caller, id, false).attemptId()));
    }

    public Verification cancel(Caller caller, UUID id) {
        caller.require(Permission.FIX);
        return tenancy.get(caller.tenant(), () -> {
            Verification verification = find(caller, id, false);
            if (verification.status() != Verification.Status.CANCELLED) {
                queue.cancel(verification, caller);
                audit.record(caller, "verification.cancelled", id, null);
            }
            return get(caller, id);
        });
    }

    /** Proves the same patch against the finding's current source and kit, and returns the new verification's id. */
    public UUID rerun(Caller caller, UUID id) {
        caller.require(Permission.ENGINEER);
        return tenancy.get(caller.tenant(), () -> {
            Verification earlier = find(caller, id, false);
            if (!earlier.hasEnded()) {
                throw new Problem(
                        ProblemType.CONFLICT, "The verification has not ended yet. Wait for it, or cancel it.");
            }
            UUID again =
                    queue.add(earlier.attemptId(), findings.lock(caller, Permission.ENGINEER, earlier.findingId()));
            audit.record(caller, "verification.rerun", id, again.toString());
            return again;
        });
    }

    private Verification find(Caller caller, UUID id, boolean withProof) {
        caller.require(Permission.READ_FINDINGS);
        return tenancy.get(caller.tenant(), () -> store.find(caller, id, withProof))
                .orElseThrow(() -> Problem.notFound("verification", id));
    }
}
