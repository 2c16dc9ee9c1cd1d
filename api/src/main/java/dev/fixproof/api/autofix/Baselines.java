package dev.fixproof.api.autofix;

import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.job.Turnstile;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.api.sandbox.Provers;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Progress;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs a kit on the unpatched source alone, as one step of a loop or of a draft. */
@Component
public class Baselines {
    private static final Logger log = LoggerFactory.getLogger(Baselines.class);
    private static final int RETRIES = 3;

    /** What came of it. */
    public sealed interface Result {}

    /** The grade names held-out checks. */
    public record Graded(KitGrade grade) implements Result {}

    /** Run it again after the pause. */
    public record Later(Duration pause, int retries) implements Result {}

    /** The message names no check. */
    public record Failed(String message) implements Result {}

    private final Turnstile turnstile = new Turnstile();
    private final Trees trees;
    private final Provers provers;
    private final Quotas quotas;

    Baselines(Trees trees, Provers provers, Quotas quotas) {
        this.trees = trees;
        this.provers = provers;
        this.quotas = quotas;
    }

    /** Call it outside a transaction, in the sandbox's lane, with the count of the runs that have failed so far. */
    public Result grade(UUID tenant, String sourceDigest, Supplier<Kit> kit, int retries) {
        return turnstile
                .pass(tenant, quotas.of(tenant).concurrency(), () -> run(tenant, sourceDigest, kit, retries))
                .orElseGet(() -> new Later(Turnstile.pause(), retries));
    }

    private Result run(UUID tenant, String sourceDigest, Supplier<Kit> kit, int retries) {
        ErrorCode cause;
        try {
            return new Graded(provers.prover()
                    .grade(tenant.toString(), trees.load(tenant, sourceDigest), kit.get(), Progress.NONE));
        } catch (FixproofException e) {
            cause = e.code();
        } catch (Problem refusedByPolicy) {
            cause = ErrorCode.INVALID_KIT;
        } catch (RuntimeException e) {
            log.warn("A baseline could not be run", e);
            cause = ErrorCode.INTERNAL;
        }
        return cause.blame() == ErrorCode.Blame.INFRASTRUCTURE && retries < RETRIES
                ? new Later(Duration.ofSeconds(2L << (2 * retries)), retries + 1)
                : new Failed("The unpatched source could not be run (%s). 'fixproof kit check' tells more."
                        .formatted(Words.of(cause)));
    }
}
