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
    private final Kit kit;
    private final Plan plan;
    private final CheckRun side;
    private final Map<String, Answer> awkward = new LinkedHashMap<>();
    private @Nullable Stage stage;
    private @Nullable Probing probing;
    private @Nullable String death;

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
        for (Probe probe : plan.probes()) {
            if (side.skipsForTimeouts(probe.name())) {
                continue;
            }
            AttackRun run = probing().attack(probe);
            side.record(probe.name(), run);
            Optional<Setback> died = deathAfter(run.answer());
            if (died.isPresent() || (run.answer().timedOut() && side.isBaseline())) {
                died.ifPresent(setback -> death = "%s, under '%s'".formatted(setback.problem(), probe.name()));
                settle();
                if (!side.restart() && died.isPresent()) {
                    throw died.get();
                }
            }
        }
        settle();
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
        if (probing != null) {
            probing.settle().forEach(side::revise);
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
