package dev.fixproof.core.judge;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Body;
import dev.fixproof.core.check.Reply;
import dev.fixproof.core.judge.Observations.Asked;
import dev.fixproof.core.judge.Observations.Attacked;
import dev.fixproof.core.judge.Observations.Scan;
import dev.fixproof.core.judge.Observations.TestResults;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Evidence.Trial;
import dev.fixproof.core.proof.Proof.PatchFacts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds one side's observations. Unchanged, {@link #vulnerable} and {@link #fixed} give {@code verified}. */
final class Sides {
    static final PatchFacts CLEAN = new PatchFacts(null, List.of("app.py"), List.of(), List.of());

    private final Map<String, Attacked> attacks = new LinkedHashMap<>();
    private final Map<String, Asked> benign = new LinkedHashMap<>();
    private Health health = Health.HEALTHY;
    private TestResults tests;
    private Scan scan;
    private List<Observations.Probed> generated = List.of();

    static Sides vulnerable() {
        return new Sides()
                .attack("reported", AttackResult.FIRED)
                .attack("held out", AttackResult.FIRED)
                .answers(ok("lamp"), ok("lamp"));
    }

    static Sides fixed() {
        return vulnerable().attack("reported", AttackResult.BLOCKED).attack("held out", AttackResult.BLOCKED);
    }

    static Pairing pair(Sides before, Sides after) {
        return new Pairing(Evidence.Mode.TARGET, before.build(), Map.of(), after.build());
    }

    static Judgement judge(Sides before, Sides after) {
        return Judge.decide(CLEAN, pair(before, after));
    }

    static Reply ok(String body) {
        return reply(200, body);
    }

    static Reply reply(int status, String body, String... misses) {
        return new Reply(new Answer("GET /search", false, status, List.of(), Body.of(body), "", null), List.of(misses));
    }

    static Reply timedOut() {
        return new Reply(Answer.missing("", false, new Answer.Trouble("timed out", true)), List.of("it timed out"));
    }

    Sides attack(String name, AttackResult result) {
        return attack(name, "search", result);
    }

    Sides attack(String name, String route, AttackResult result) {
        attacks.put(
                name, new Attacked(name, name.equals("reported"), null, route, new Trial(result, "why", null, null)));
        return this;
    }

    Sides answers(Reply first, Reply second) {
        return check("plain", "search", false, first, second);
    }

    Sides expecting(Reply first, Reply second) {
        return check("expecting", "search", true, first, second);
    }

    Sides check(String name, String route, boolean hasExpect, Reply first, Reply second) {
        benign.put(name, new Asked(name, route, hasExpect, first, second));
        return this;
    }

    Sides without(String name) {
        benign.remove(name);
        attacks.remove(name);
        return this;
    }

    Sides health(Health newHealth) {
        health = newHealth;
        return this;
    }

    Sides tests(boolean reported, boolean exitedZero, Map<String, Integer> passed, String... failed) {
        tests = new TestResults(reported, exitedZero, false, passed, Set.of(failed), "");
        return this;
    }

    Sides testsTimedOut() {
        tests = new TestResults(true, false, true, Map.of(), Set.of(), "");
        return this;
    }

    Sides scan(Alert alert, boolean gates, String... unread) {
        scan = new Scan(alert, gates, Set.of(unread));
        return this;
    }

    Sides diedUnderGenerated(AttackResult... results) {
        List<Attacked> probes = IntStream.range(0, results.length)
                .mapToObj(i ->
                        new Attacked("family: " + i, false, null, "search", new Trial(results[i], "why", null, null)))
                .toList();
        generated = List.of(new Observations.Probed("family", 89, probes, Map.of(), "dies"));
        return this;
    }

    Observations build() {
        return new Observations(
                new Evidence.Side(health, "has a problem", "", ""),
                List.copyOf(attacks.values()),
                generated,
                List.copyOf(benign.values()),
                tests,
                scan);
    }
}
