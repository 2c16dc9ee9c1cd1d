package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.judge.Pairing;
import dev.fixproof.core.proof.Progress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Function;

/** One run of the unpatched side, shared by the proofs that want it at about the same time. */
final class Baseline {
    private final List<Progress> audience = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> answered = new CompletableFuture<>();
    private final Tasks tasks = new Tasks();
    private final long startedNanos = System.nanoTime();
    private final Bench bench;
    private final Future<SideRun> run;
    private volatile Progress.Step step = Progress.Step.PREPARING;
    private volatile Map<String, Answer> askedAgain = Map.of();
    private volatile boolean spoilt;

    Baseline(Function<Progress, Bench> benchFor) {
        bench = benchFor.apply(this::tell);
        run = tasks.start(() -> {
            boolean dependable = false;
            try {
                SideRun side = SideRun.of(bench, bench.tree(), answered);
                dependable = side.dependable();
                return side;
            } finally {
                spoilt = !dependable;
                answered.complete(true);
            }
        });
    }

    Bench bench() {
        return bench;
    }

    CompletableFuture<Boolean> answered() {
        return answered;
    }

    SideRun await() {
        return Tasks.join(run);
    }

    /** Asks the baseline again only if the noise that an earlier proof found does not already explain the answers. */
    Pairing withNoiseKnown(Pairing sides) {
        Pairing known = sides.askedAgain(askedAgain);
        if (!known.hangsOnNoise()) {
            return known;
        }
        return sides.askedAgain(askAgain());
    }

    /** The benign answers on a new start. */
    Map<String, Answer> askAgain() {
        try (CheckRun again = new CheckRun(bench)) {
            Map<String, Answer> answers = again.answerAgain();
            askedAgain = answers;
            return answers;
        } finally {
            bench.report(Progress.Step.DONE);
        }
    }

    void join(Progress listener) {
        audience.add(listener);
        listener.step(Progress.Side.BASELINE, step);
    }

    /** Stops the run if nobody waits for it any more. */
    void leave(Progress listener) {
        audience.remove(listener);
        if (audience.isEmpty() && !run.isDone()) {
            spoilt = true;
            tasks.close();
        }
    }

    boolean usable(long maxAgeNanos) {
        return !spoilt && (!run.isDone() || System.nanoTime() - startedNanos < maxAgeNanos);
    }

    /** Roughly the memory that it holds. */
    long weight() {
        if (spoilt || !run.isDone()) {
            return 0;
        }
        var observations = await().observations();
        long bodies = observations.benign().stream()
                .mapToLong(check -> check.first().answer().body().bytes().length())
                .sum();
        long checks =
                observations.everyAttack().size() + 3L * observations.benign().size();
        return 3 * bodies + 2048 * checks + 512L * bench.tree().files().size();
    }

    private void tell(Progress.Side side, Progress.Step next) {
        step = next;
        audience.forEach(listener -> listener.step(side, next));
    }
}
