package dev.fixproof.api.autofix;

import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.kit.Kits;
import java.lang.reflect.Type;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The loop's first step: nothing is spent on a finding for which no patch could be verified. */
@Component
class ConfirmJob implements Job {
    private final Tenancy tenancy;
    private final Findings findings;
    private final Loops loops;
    private final Kits kits;
    private final Baselines baselines;

    ConfirmJob(Tenancy tenancy, Findings findings, Loops loops, Kits kits, Baselines baselines) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.loops = loops;
        this.kits = kits;
        this.baselines = baselines;
    }

    @Override
    public Type type() {
        return Loops.CONFIRM;
    }

    @Override
    public void run(UUID tenant, UUID turn) {
        tenancy.get(tenant, () -> loops.at(turn)).ifPresent(loop -> {
            Baselines.Result result = baselines.grade(
                    tenant, loop.sourceDigest(), () -> kits.toRun(tenant, loop.kitDigest()), loop.retries());
            tenancy.run(tenant, () -> findings.lock(loop.findingId())
                    .flatMap(locked -> loops.at(turn))
                    .ifPresent(same -> next(same, result)));
        });
    }

    private void next(Autofix loop, Baselines.Result result) {
        if (result instanceof Baselines.Later later) {
            loops.repeat(loop, Loops.CONFIRM, later.pause(), later.retries());
        } else if (result instanceof Baselines.Failed failed) {
            loops.handOver(loop, Autofix.Cause.PROOF_FAILED, failed.message());
        } else if (result instanceof Baselines.Graded graded && !graded.grade().canVerify()) {
            String why = graded.grade().missing().stream()
                    .map(gap -> gap.reason().meaning())
                    .collect(Collectors.joining(" "));
            loops.handOver(
                    loop,
                    Autofix.Cause.NOT_CONFIRMED,
                    why + " No patch could be verified, so the model was not asked.");
        } else {
            loops.ask(loop);
        }
    }
}
