package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.AttackRun;
import dev.fixproof.core.generate.Plan;
import dev.fixproof.core.generate.Plan.Probe;
import dev.fixproof.core.generate.Probing;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.judge.Observations.Probed;
import dev.fixproof.core.kit.Generate;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One {@code generate} entry's part in a side's run. The kit's author never tried these inputs, and some may crash
 * the code for reasons that the patch is not about. So either side is started anew, and the judge compares the two.
 */
final class GeneratedRun {
    private static final int SETTLE_EVERY = 12;
    private static final Trial GIVEN_UP =
            new Trial(AttackResult.NOT_RUN, "it was not run, as others had fired and then one hung", null, null);

    private final Kit kit;
    private final Plan plan;
    private final CheckRun side;
    private final Map<String, Answer> awkward = new LinkedHashMap<>();
    private @Nullable Stage stage;
    private @Nullable Probing probing;
    private @Nullable String death;
    private boolean holeShown;

    GeneratedRun(Kit kit, Generate entry, CheckRun side) {
        this.kit = kit;
        this.plan = new Plan(entry, kit.flag());
        this.side = side;
    }

    void askAwkward() throws Setback {
        for (var input : plan.entry().family().awkward().entrySet()) {
            Optional<Answer> answer = probing().ask(input.getValue());
            if (answer.isPresent()) {
                awkward.put(input.getKey(), answer.get());
                if (deathAfter(answer.get()).isPresent() || answer.get().timedOut()) {
                    side.restart();
                    return;
                }
            }
        }
    }

    void attackAll() throws Setback {
        boolean givenUp = false;
        int sent = 0;
        for (Probe probe : plan.probes()) {
            if (givenUp) {
                side.revise(probe.name(), GIVEN_UP);
            } else if (!side.skipsForTimeouts(probe.name())) {
                givenUp = !attack(probe);
                if (!holeShown && ++sent % SETTLE_EVERY == 0) {
                    settle();
                }
            }
        }
        settle();
    }

    /**
     * False if the entry should end here. A payload that cuts a command short can leave it waiting for input, and once
     * the hole is shown no further attack could change the outcome, so none is worth a long wait.
     */
    private boolean attack(Probe probe) throws Setback {
        AttackRun run = probing().attack(probe, holeShown);
        boolean hung = run.answer().timedOut();
        boolean givesUp = hung && holeShown;
        if (givesUp) {
            side.revise(probe.name(), run.trial());
        } else {
            side.record(probe.name(), run);
        }
        holeShown |= run.trial().result() == AttackResult.FIRED;
        Optional<Setback> died = deathAfter(run.answer());
        if (died.isPresent() || hung) {
            settle();
        }
        if (died.isPresent()) {
            death = "%s, under '%s'".formatted(died.get().problem(), probe.name());
            if (!side.restart()) {
                throw died.get();
            }
        } else if (hung && kit.target() != null && (holeShown || side.isBaseline())) {
            side.restart();
        }
        return !givesUp;
    }

    List<String> names() {
        return plan.probes().stream().map(Probe::name).toList();
    }

    Probed observed(Function<String, Trial> trials) {
        Generate entry = plan.entry();
        String route = plan.route();
        List<Attacked> attacks = names().stream()
                .map(name -> new Attacked(name, false, entry.advisory(), route, trials.apply(name)))
                .toList();
        return new Probed(entry.name(), entry.family().cwe(), attacks, awkward, death);
    }

    private void settle() {
        if (probing != null && side.stage().equals(stage)) {
            probing.settle().forEach((name, trial) -> {
                side.revise(name, trial);
                holeShown |= trial.result() == AttackResult.FIRED;
            });
        }
    }

    private Optional<Setback> deathAfter(Answer answer) {
        try {
            if (answer.trouble() != null && kit.target() != null) {
                side.stage().requireAlive();
            }
            return Optional.empty();
        } catch (Setback setback) {
            return Optional.of(setback);
        }
    }

    private Probing probing() {
        if (probing == null || !side.stage().equals(stage)) {
            stage = side.stage();
            probing = new Probing(plan, stage, kit.timeout());
        }
        return probing;
    }
}
