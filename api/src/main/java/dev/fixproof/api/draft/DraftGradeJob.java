package dev.fixproof.api.draft;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.autofix.Baselines;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.KitGrade;
import java.lang.reflect.Type;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Runs drafted checks on the unpatched source, in a cell, and adds those that hold to the finding's kit. */
@Component
class DraftGradeJob implements Job {
    private final Tenancy tenancy;
    private final Findings findings;
    private final DraftStore store;
    private final Kits kits;
    private final Trees trees;
    private final Baselines baselines;

    DraftGradeJob(Tenancy tenancy, Findings findings, DraftStore store, Kits kits, Trees trees, Baselines baselines) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.store = store;
        this.kits = kits;
        this.trees = trees;
        this.baselines = baselines;
    }

    @Override
    public Type type() {
        return DraftStore.GRADE;
    }

    @Override
    public void run(UUID tenant, UUID turn) {
        tenancy.get(tenant, () -> store.at(turn)).ifPresent(draft -> {
            Runnable move = grade(tenant, draft);
            tenancy.run(tenant, () -> findings.lock(draft.findingId())
                    .flatMap(locked -> store.at(turn))
                    .ifPresent(same -> move.run()));
        });
    }

    /** Returns the move to make, once the finding is locked. */
    private Runnable grade(UUID tenant, KitDraft draft) {
        Checks drafted = requireNonNull(draft.checks());
        String model = requireNonNull(draft.model());
        try {
            Kit frame = kits.toRun(tenant, draft.kitDigest());
            Kit candidate = drafted.wellFormedIn(frame).addedTo(frame, model);
            Baselines.Result result = baselines.grade(tenant, draft.sourceDigest(), () -> candidate, draft.retries());
            if (result instanceof Baselines.Later later) {
                return () -> store.repeat(draft, DraftStore.GRADE, later.pause(), later.retries());
            }
            if (result instanceof Baselines.Failed failed) {
                return () -> store.fail(draft, failed.message());
            }
            KitGrade grade = ((Baselines.Graded) result).grade();
            Checks kept = drafted.provenBy(grade);
            if (kept.attacks().isEmpty() || grade.baseline().health() != Evidence.Health.HEALTHY) {
                return () -> store.fail(
                        draft,
                        "No drafted attack captured the flag on a healthy baseline, so the kit is as it was. "
                                + grade.summary().replace('\0', ' '));
            }
            String digest =
                    trees.store(tenant, kept.addedTo(frame, model).files()).digest();
            return () -> {
                store.done(draft, kept, drafted.size() - kept.size());
                findings.replace(
                        findings.find(draft.findingId()).orElseThrow(),
                        FindingChanged.Part.KIT,
                        digest,
                        DraftStore.drafter(tenant));
            };
        } catch (Problem | FixproofException refused) {
            return () -> store.fail(draft, requireNonNull(refused.getMessage()));
        }
    }
}
