package dev.fixproof.api.verification;

import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Signals;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.sandbox.Provers;
import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.TreeFile;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Runs one verification on a worker: a transaction to start it, the proof with none, and one to end it. */
@Component
class ProofJob implements Job, DisposableBean {
    private static final Logger log = LoggerFactory.getLogger(ProofJob.class);

    private record Started(VerificationStore.Run run, TreeFile patch) {}

    private final Set<RunningProof> running = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService watchers =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "proof-watch"));
    private final ProofSettings settings;
    private final VerificationStore store;
    private final ProofQueue queue;
    private final Tenancy tenancy;
    private final Trees trees;
    private final Kits kits;
    private final Provers provers;
    private final MeterRegistry meters;
    private final Timer durations;
    private volatile boolean closing;

    ProofJob(
            ProofSettings settings,
            VerificationStore store,
            ProofQueue queue,
            Tenancy tenancy,
            Trees trees,
            Kits kits,
            Provers provers,
            MeterRegistry meters,
            Signals signals) {
        this.settings = settings;
        this.store = store;
        this.queue = queue;
        this.tenancy = tenancy;
        this.trees = trees;
        this.kits = kits;
        this.provers = provers;
        this.meters = meters;
        this.durations = Timer.builder("fixproof.proof.duration")
                .publishPercentileHistogram()
                .minimumExpectedValue(Duration.ofMillis(100))
                .maximumExpectedValue(Duration.ofMinutes(30))
                .register(meters);
        // A missed signal only delays the cancellation until the proof next reports its progress.
        signals.listen(
                ProofQueue.ENDED, id -> running.forEach(proof -> proof.abandonIf(UUID.fromString(id))), () -> {});
        for (Outcome outcome : Outcome.values()) {
            meters.counter("fixproof.proofs", "outcome", Words.of(outcome));
        }
    }

    @Override
    public Type type() {
        return ProofQueue.PROVE;
    }

    @Override
    public void run(UUID tenant, UUID id) {
        tenancy.get(tenant, () -> store.start(id)
                        .map(run -> new Started(run, TreeFile.of(TreeFile.Kind.REGULAR, store.patch(run.attemptId())))))
                .ifPresent(started -> run(tenant, started.run(), started.patch()));
    }

    private void run(UUID tenant, VerificationStore.Run run, TreeFile patch) {
        if (run.tries() > settings.tries()) {
            end(
                    tenant,
                    run,
                    run.failure(
                            ErrorCode.INTERNAL,
                            "No worker lasted to the end of the proof, in %d tries.".formatted(settings.tries())));
            return;
        }
        Timer.Sample clock = Timer.start(meters);
        RunningProof watch = new RunningProof(
                run.id(), settings.timeLimit(), steps -> tenancy.get(tenant, () -> store.report(run, steps)));
        running.add(watch);
        Proof proof;
        try {
            proof = watch.watch(watchers, () -> prove(tenant, run, patch, watch));
        } finally {
            running.remove(watch);
        }
        Duration took = Duration.ofNanos(clock.stop(durations));
        Proof.Fault fault = proof.error();
        if (fault == null || fault.cause().blame() == ErrorCode.Blame.INPUT) {
            end(tenant, run, proof);
            return;
        }
        // An interrupted proof returns before its cells have told their time.
        long spent = fault.cause() == ErrorCode.CANCELLED
                ? Math.max(took.toMillis(), proof.sandboxMillis())
                : proof.sandboxMillis();
        if (watch.ranOutOfTime()) {
            tenancy.run(tenant, () -> store.spend(run, spent));
            end(
                    tenant,
                    run,
                    run.failure(ErrorCode.CANCELLED, "The proof took longer than FIXPROOF_PROOF_TIME_LIMIT allows."));
        } else if (closing || run.tries() < settings.tries()) {
            retry(tenant, run, fault, spent);
        } else {
            end(tenant, run, proof);
        }
    }

    private void retry(UUID tenant, VerificationStore.Run run, Proof.Fault fault, long spentMillis) {
        boolean excused = closing;
        Duration delay =
                excused ? Duration.ZERO : settings.retryDelay().multipliedBy(1L << Math.min(2 * (run.tries() - 1), 10));
        boolean stillWanted = tenancy.get(tenant, () -> {
            store.spend(run, spentMillis);
            return queue.retry(run, excused, delay);
        });
        if (stillWanted) {
            log.atWarn()
                    .addKeyValue("cause", Words.of(fault.cause()))
                    .log("A proof was cut short, and will be tried again");
        }
    }

    private Proof prove(UUID tenant, VerificationStore.Run run, TreeFile patch, Progress progress) {
        try {
            ProofRequest request = new ProofRequest(
                    tenant.toString(),
                    trees.load(tenant, run.sourceDigest()),
                    kits.toRun(tenant, run.kitDigest()),
                    patch);
            return provers.prover().prove(request, progress);
        } catch (FixproofException e) {
            return run.failure(e.code(), e.getMessage());
        } catch (RuntimeException e) {
            log.warn("A proof could not be set up", e);
            return run.failure(ErrorCode.INTERNAL, "The proof could not be set up. The cause is in the worker's log.");
        }
    }

    private void end(UUID tenant, VerificationStore.Run run, Proof proof) {
        if (tenancy.get(tenant, () -> queue.end(run, Verification.Status.DONE, proof))) {
            meters.counter("fixproof.proofs", "outcome", Words.of(proof.outcome()))
                    .increment();
            log.atInfo()
                    .addKeyValue("outcome", Words.of(proof.outcome()))
                    .addKeyValue("sandboxMillis", proof.sandboxMillis())
                    .log("A proof ended");
        } else {
            tenancy.run(tenant, () -> store.spend(run, proof.sandboxMillis()));
        }
    }

    @EventListener(ContextClosedEvent.class)
    void excuseWhatFailsFromNowOn() {
        closing = true;
    }

    @Override
    public void destroy() {
        watchers.shutdownNow();
    }
}
