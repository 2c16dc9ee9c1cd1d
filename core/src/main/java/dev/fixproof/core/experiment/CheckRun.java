package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.AttackRun;
import dev.fixproof.core.check.Performer;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.judge.Observations;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.BenignCheck;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Evidence.Trial;
import dev.fixproof.core.proof.Progress.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side's run through the kit: benign checks, held-out attacks, reported attacks, and benign checks again. */
final class CheckRun implements AutoCloseable {
    /** A target that hangs on everything would otherwise cost the time limit once for every check. */
    private static final int MAX_TIMEOUTS = 5;

    private static final int MAX_RESTARTS = 50;
    /** How much of the benign answers one pass keeps for comparing word by word; the rest go by checksum. */
    private static final int PASS_BYTES = 12 << 20;

    private static final int ALWAYS_KEPT = 8 << 10;

    private final Bench bench;
    private final Kit kit;
    private final Map<String, Reply> firstPass = new HashMap<>();
    private final Map<String, Reply> secondPass = new HashMap<>();
    private final Map<String, Trial> trials = new HashMap<>();
    private @Nullable Stage stage;
    private List<GeneratedRun> generated = List.of();
    private int restarts;
    private int attackTimeouts;
    private boolean sawTimeout;

    CheckRun(Bench bench) {
        this.bench = bench;
        this.kit = bench.kit();
    }

    /**
     * Runs everything.
     *
     * @param baselineAnswered completed by the baseline once it has its first answers, and awaited by the patched
     *     side. The patched answers then lie between the baseline's first and any second, so a clock convicts nobody.
     */
    Observations observe(CompletableFuture<Boolean> baselineAnswered) {
        generated = kit.generate().stream()
                .map(entry -> new GeneratedRun(kit, entry, this))
                .toList();
        try {
            startAnew();
            if (!bench.isBaseline()) {
                Tasks.join(baselineAnswered);
            }
            askAll(Step.BENIGN_CHECKS, firstPass);
            if (bench.isBaseline()) {
                baselineAnswered.complete(true);
                // Read before the attacks, which are free to destroy an unpatched flag.
                stage().readFlagBack();
            }
            attackOnOneStart();
            askAll(Step.BENIGN_CHECKS_AGAIN, secondPass);
            confirmSound(Stream.concat(
                            inOrder(false).stream().map(Attack::name),
                            generated.stream().flatMap(entry -> entry.names().stream()))
                    .toList());
            for (Attack attack : inOrder(true)) {
                startAnew();
                attackTimeouts = 0;
                attackAll(List.of(attack));
                confirmSound(List.of(attack.name()));
            }
            return observations(Health.HEALTHY, null);
        } catch (Setback setback) {
            return observations(setback.health(), setback.problem());
        }
    }

    /** The benign checks alone, on a new start. */
    Map<String, Answer> answerAgain() {
        try {
            startAnew();
            askAll(Step.BENIGN_CHECKS, firstPass);
            stage().confirmCellIntact();
        } catch (Setback setback) {
            throw new FixproofException(
                    ErrorCode.BASELINE_UNSTABLE,
                    "The unpatched code ran once, but when started again it %s.".formatted(setback.problem()),
                    setback);
        }
        Map<String, Answer> answers = new HashMap<>();
        firstPass.forEach((name, reply) -> answers.put(name, reply.answer()));
        return answers;
    }

    /** True if a check ran out of time where that was not its aim, as a busy machine can bring about. */
    boolean sawTimeout() {
        return sawTimeout;
    }

    @Override
    public void close() {
        if (stage != null) {
            stage.close();
            stage = null;
        }
    }

    private void startAnew() throws Setback {
        close();
        String failure = bench.installed().failure();
        if (failure != null) {
            throw new Setback(Health.BUILD_FAILED, "does not install: the install " + failure);
        }
        bench.report(Step.PREPARING);
        Stage opened = bench.open(bench.checksCell());
        stage = opened;
        try {
            opened.startServices();
        } catch (FixproofException e) {
            if (bench.isBaseline() && e.code() == ErrorCode.SERVICE_FAILED) {
                throw new Setback(Health.START_FAILED, "does not start: " + e.getMessage());
            }
            throw e;
        }
        bench.report(Step.BUILDING);
        opened.lay(bench.tree().overlay(bench.installed().files()));
        opened.build();
        bench.report(Step.STARTING);
        opened.start();
    }

    private void askAll(Step step, Map<String, Reply> replies) throws Setback {
        bench.report(step);
        int timeouts = 0;
        int room = PASS_BYTES;
        for (BenignCheck check : kit.benign()) {
            boolean skip = timeouts >= MAX_TIMEOUTS;
            Reply reply = Reply.to(
                    check, skip ? notAsked() : stage(), stage().flag(), kit.timeout(), Math.max(room, ALWAYS_KEPT));
            room -= reply.answer().body().bytes().length();
            timeouts += countTimeout(reply.answer());
            if (!skip) {
                recoverFrom(reply.answer(), false);
            }
            replies.put(check.name(), reply);
        }
    }

    private void attackOnOneStart() throws Setback {
        for (GeneratedRun entry : generated) {
            entry.askAwkward();
        }
        attackAll(inOrder(false).stream().filter(attack -> !attack.reported()).toList());
        for (GeneratedRun entry : generated) {
            entry.attackAll();
        }
        attackAll(inOrder(false).stream().filter(Attack::reported).toList());
    }

    private void attackAll(List<Attack> attacks) throws Setback {
        bench.report(Step.ATTACKS);
        for (Attack attack : attacks) {
            if (!skipsForTimeouts(attack.name())) {
                AttackRun run = AttackRun.of(attack, stage(), stage().flag(), kit.timeout());
                record(attack.name(), run);
                recoverFrom(run.answer(), run.trial().result() == AttackResult.FIRED);
            }
        }
    }

    /** True, with the attack recorded as not run, once too many have timed out. */
    boolean skipsForTimeouts(String attack) {
        if (attackTimeouts >= MAX_TIMEOUTS) {
            revise(attack, new Trial(AttackResult.NOT_RUN, "it was not run, as too many timed out", null, null));
        }
        return attackTimeouts >= MAX_TIMEOUTS;
    }

    void record(String attack, AttackRun run) {
        revise(attack, run.trial());
        attackTimeouts += run.trial().result() == AttackResult.FIRED ? 0 : countTimeout(run.answer());
    }

    void revise(String attack, Trial trial) {
        trials.put(attack, trial);
    }

    /** False if it has been started anew too often already. */
    boolean restart() throws Setback {
        if (restarts++ >= MAX_RESTARTS) {
            return false;
        }
        startAnew();
        return true;
    }

    boolean isBaseline() {
        return bench.isBaseline();
    }

    /**
     * The unpatched code may well crash or hang under attack. It is started anew, or every later check would seem to
     * do the same. Patched code that dies has failed.
     */
    private void recoverFrom(Answer answer, boolean fired) throws Setback {
        // A script may end normally though the target died under it. The patched side is looked at when it is done.
        boolean mayHaveDied = answer.trouble() != null || (answer.ofScript() && bench.isBaseline());
        if (!mayHaveDied || kit.target() == null) {
            return;
        }
        boolean restart = answer.timedOut() && (fired || bench.isBaseline());
        try {
            stage().requireAlive();
        } catch (Setback death) {
            if (!bench.isBaseline() || restarts >= MAX_RESTARTS) {
                throw death;
            }
            restart = true;
        }
        if (restart) {
            restart();
        }
    }

    /** Blocked attacks count only if the patched side is still alive, within its limits, and holds the flag. */
    private void confirmSound(List<String> attacks) throws Setback {
        if (bench.isBaseline()) {
            stage().confirmCellIntact();
            return;
        }
        stage().requireAlive();
        stage().readFlagBack();
        stage().confirmCellIntact();
        stage().limitsHitByServers().stream().findFirst().ifPresent(limit -> {
            String why = "the target or a service " + Scripts.describe(limit, kit.timeout());
            attacks.forEach(attack -> trials.computeIfPresent(
                    attack,
                    (name, trial) -> trial.result() == AttackResult.BLOCKED
                            ? new Trial(AttackResult.INCONCLUSIVE, why, null, trial.exchange())
                            : trial));
        });
    }

    /** Reported attacks come last, so that they cannot switch the target into a safe mode. */
    private List<Attack> inOrder(boolean fresh) {
        return kit.attacks().stream()
                .filter(attack -> attack.fresh() == fresh)
                .sorted(Comparator.comparing(Attack::reported))
                .toList();
    }

    private int countTimeout(Answer answer) {
        sawTimeout |= answer.timedOut();
        return answer.timedOut() ? 1 : 0;
    }

    private static Performer notAsked() {
        return (action, timeout, searches) -> Answer.missing(
                "", action instanceof Action.Script, new Answer.Trouble("was not run, as too many timed out", false));
    }

    Stage stage() {
        return Objects.requireNonNull(stage);
    }

    private Observations observations(Health health, @Nullable String problem) {
        Trial notRun = new Trial(AttackResult.NOT_RUN, null, null, null);
        List<Attacked> attacks = kit.attacks().stream()
                .map(attack -> new Attacked(
                        attack.name(),
                        attack.reported(),
                        attack.advisory(),
                        attack.action().route(),
                        trials.getOrDefault(attack.name(), notRun)))
                .toList();
        List<Asked> benign = kit.benign().stream()
                .filter(check -> firstPass.containsKey(check.name()))
                .map(check -> new Asked(
                        check.name(),
                        check.action().route(),
                        check.expect() != null,
                        Objects.requireNonNull(firstPass.get(check.name())),
                        secondPass.get(check.name())))
                .toList();
        String buildLog = bench.installed().log() + (stage == null ? "" : stage.buildLog());
        Evidence.Side side = new Evidence.Side(health, problem, buildLog, stage == null ? "" : stage.targetLog());
        List<Observations.Probed> probed = generated.stream()
                .map(entry -> entry.observed(name -> trials.getOrDefault(name, notRun)))
                .toList();
        return new Observations(side, attacks, probed, benign, null, null);
    }
}
