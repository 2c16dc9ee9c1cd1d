package dev.fixproof.api.kitcheck;

import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.sandbox.Provers;
import dev.fixproof.api.verification.ProofSettings;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs one kit check on a worker, with a proof's tries and time limit. */
@Component
class KitCheckJob implements Job {
    private static final Logger log = LoggerFactory.getLogger(KitCheckJob.class);

    private final ProofSettings settings;
    private final KitCheckQueue queue;
    private final Tenancy tenancy;
    private final Trees trees;
    private final Kits kits;
    private final Provers provers;

    KitCheckJob(ProofSettings settings, KitCheckQueue queue, Tenancy tenancy, Trees trees, Kits kits, Provers provers) {
        this.settings = settings;
        this.queue = queue;
        this.tenancy = tenancy;
        this.trees = trees;
        this.kits = kits;
        this.provers = provers;
    }

    @Override
    public Type type() {
        return KitCheckQueue.CHECK;
    }

    @Override
    public void run(UUID tenant, UUID id) {
        tenancy.get(tenant, () -> queue.start(id)).ifPresent(tries -> {
            if (tries > settings.tries()) {
                fail(tenant, id, ErrorCode.INTERNAL, "No worker lasted to the end of the check.");
            } else {
                run(tenant, tenancy.get(tenant, () -> queue.find(id)).orElseThrow(), tries);
            }
        });
    }

    private void run(UUID tenant, KitCheck check, int tries) {
        FutureTask<KitGrade> grading = new FutureTask<>(() -> provers.prover()
                .grade(
                        tenant.toString(),
                        trees.load(tenant, check.sourceDigest()),
                        kits.toRun(tenant, check.kitDigest()),
                        Progress.NONE));
        new Thread(grading, "kit-check").start();
        try {
            KitGrade grade = grading.get(settings.timeLimit().toMillis(), TimeUnit.MILLISECONDS);
            tenancy.run(tenant, () -> queue.end(check.id(), grade, null));
        } catch (TimeoutException e) {
            fail(
                    tenant,
                    check.id(),
                    ErrorCode.CANCELLED,
                    "The check took longer than FIXPROOF_PROOF_TIME_LIMIT allows.");
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } catch (ExecutionException e) {
            FixproofException fault = faultBehind(e);
            if (fault.code().blame() == ErrorCode.Blame.INFRASTRUCTURE && tries < settings.tries()) {
                tenancy.run(
                        tenant,
                        () -> queue.retry(check.id(), settings.retryDelay().multipliedBy(tries)));
            } else {
                fail(tenant, check.id(), fault.code(), fault.getMessage());
            }
        } finally {
            grading.cancel(true);
        }
    }

    private static FixproofException faultBehind(ExecutionException failure) {
        if (failure.getCause() instanceof FixproofException fault) {
            return fault;
        }
        log.warn("A kit check failed", failure);
        return new FixproofException(ErrorCode.INTERNAL, "The check failed. The cause is in the worker's log.");
    }

    private void fail(UUID tenant, UUID id, ErrorCode cause, String message) {
        tenancy.run(tenant, () -> queue.end(id, null, new Proof.Fault(cause, message)));
    }
}
