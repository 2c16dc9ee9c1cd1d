package dev.fixproof.api.verification;

import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.sandbox.Provers;
import dev.fixproof.api.source.Sources;
import dev.fixproof.core.fault.FixproofException;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Starts a finding's cells as soon as it has a source and a kit, so that its first patch finds them waiting. */
@Component
class WarmUp implements Job {
    private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
    private static final Type TYPE = new Type("warm-up", Lane.GENERAL);

    private record Digests(String source, String kit) {}

    private final Tenancy tenancy;
    private final Findings findings;
    private final Sources sources;
    private final VerificationStore store;
    private final Trees trees;
    private final Kits kits;
    private final Provers provers;
    private final Jobs jobs;

    WarmUp(
            Tenancy tenancy,
            Findings findings,
            Sources sources,
            VerificationStore store,
            Trees trees,
            Kits kits,
            Provers provers,
            Jobs jobs) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.sources = sources;
        this.store = store;
        this.trees = trees;
        this.kits = kits;
        this.provers = provers;
        this.jobs = jobs;
    }

    @EventListener
    void on(FindingChanged change) {
        if (digests(change.finding()).isPresent()) {
            jobs.enqueue(TYPE, change.finding().id());
        }
    }

    @Override
    public Type type() {
        return TYPE;
    }

    @Override
    public void run(UUID tenant, UUID findingId) {
        try {
            // Once a proof is on its way it is too late, and more cells would only slow it.
            tenancy.get(tenant, () -> findings.find(findingId)
                            .filter(finding -> !store.hasPending(findingId))
                            .flatMap(this::digests))
                    .ifPresent(ready -> provers.prover()
                            .prepare(
                                    tenant.toString(),
                                    trees.load(tenant, ready.source()),
                                    kits.toRun(tenant, ready.kit()),
                                    1));
        } catch (FixproofException | Problem e) {
            log.debug("No cells were warmed; a proof will report why", e);
        }
    }

    private Optional<Digests> digests(Finding finding) {
        String kit = finding.kitDigest();
        return kit == null ? Optional.empty() : sources.digestOf(finding).map(source -> new Digests(source, kit));
    }
}
