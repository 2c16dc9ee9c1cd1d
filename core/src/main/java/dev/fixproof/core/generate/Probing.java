package dev.fixproof.core.generate;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.AttackRun;
import dev.fixproof.core.check.Flag;
import dev.fixproof.core.check.Search;
import dev.fixproof.core.family.Oracle;
import dev.fixproof.core.family.Template;
import dev.fixproof.core.generate.Plan.Probe;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.Fires;
import dev.fixproof.core.kit.Match;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Trial;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One plan on one start of one side: it draws the values, plants what the family needs, and asks the oracles. */
public final class Probing {
    private static final String CALLED = "the target connected to our listener";
    private static final String RAN = "the payload ran, and left its trace in the container";
    private static final Duration SHORT_WAIT = Duration.ofSeconds(2);
    private static final int AWKWARD_BYTES = 64 << 10;

    private final Plan plan;
    private final Ground ground;
    private final Chance chance = new Chance(new SecureRandom());
    private final Map<String, String> shared;
    private final Map<String, Map<String, String>> drawn = new LinkedHashMap<>();
    private final Map<String, Boolean> servedHonestly = new HashMap<>();
    private final Map<Probe, AttackRun> unsettled = new LinkedHashMap<>();
    private final TruthTest truth = new TruthTest(chance);
    private final Flag secret;
    private final boolean planted;
    private final @Nullable Callbacks callbacks;
    private Duration timeout;

    /** The listener, if the family needs one, lasts as long as the cell. */
    public Probing(Plan plan, Ground ground, Duration usualTimeout) {
        Double seconds = plan.entry().seconds();
        this.plan = plan;
        this.ground = ground;
        this.timeout = seconds == null ? usualTimeout : Duration.ofMillis(Math.round(seconds * 1000));
        this.shared = new HashMap<>(plan.known());
        shared.putAll(chance.forStage());
        this.secret = new Flag(Objects.requireNonNull(shared.get("secret")));
        plan.probes().forEach(probe -> drawn.put(probe.name(), chance.forAttack()));
        boolean listens = plan.probes().stream().anyMatch(probe -> oracle(probe) == Oracle.CALLBACK);
        this.callbacks = listens ? new Callbacks(ground.loopback()) : null;
        if (callbacks != null) {
            shared.put("port", String.valueOf(callbacks.port()));
        }
        this.planted = plant();
    }

    /** The answer to one of the family's awkward inputs; empty if it cannot be sent at this spot. */
    public Optional<Answer> ask(Template awkward) {
        return awkward.fill(shared).flatMap(plan.spot()::fill).map(action -> ground.perform(action, timeout, List.of())
                .forComparison(ground.flag(), AWKWARD_BYTES));
    }

    /** Once {@code hurried}, it waits only a short while for each answer. */
    public AttackRun attack(Probe probe, boolean hurried) {
        if (hurried && timeout.compareTo(SHORT_WAIT) > 0) {
            timeout = SHORT_WAIT;
        }
        Map<String, String> values = values(probe);
        Optional<Action> action = planted ? plan.action(probe.variant(), values) : Optional.empty();
        if (action.isEmpty()) {
            String why = "it was not run, as its files could not be planted in /tmp";
            Answer none = Answer.missing("", true, new Answer.Trouble(why, false));
            return new AttackRun(none, new Trial(AttackResult.NOT_RUN, why, null, null));
        }
        AttackRun run = judge(probe, action.get(), values);
        if (run.trial().result() != AttackResult.FIRED
                && (oracle(probe) == Oracle.EXECUTED || oracle(probe) == Oracle.CALLBACK)) {
            unsettled.put(probe, new AttackRun(run.answer().forComparison(ground.flag(), 2000), run.trial()));
        }
        return run;
    }

    /** Looks for what attacks did out of sight, or after they were answered. Gives the trials that this changes. */
    public Map<String, Trial> settle() {
        Map<String, Trial> changed = new HashMap<>();
        boolean traced = unsettled.keySet().stream().anyMatch(probe -> oracle(probe) == Oracle.EXECUTED);
        Optional<String> traces =
                traced ? ground.runBesideCode("cd %s && echo *.ran".formatted(shared.get("dir"))) : Optional.of("");
        unsettled.forEach((probe, run) -> {
            String token = token(probe);
            if (oracle(probe) == Oracle.CALLBACK) {
                if (Objects.requireNonNull(callbacks).heard(token)) {
                    changed.put(
                            probe.name(),
                            AttackRun.fired(run.answer(), CALLED, null).trial());
                }
            } else if (traces.isEmpty()) {
                changed.put(
                        probe.name(),
                        inconclusive(run, "its trace could not be looked for").trial());
            } else if (traces.get().contains(token + ".ran")) {
                changed.put(
                        probe.name(), AttackRun.fired(run.answer(), RAN, null).trial());
            }
        });
        unsettled.keySet().removeIf(probe -> changed.containsKey(probe.name()));
        return changed;
    }

    private AttackRun judge(Probe probe, Action action, Map<String, String> values) {
        String token = token(probe);
        return switch (oracle(probe)) {
            case VALUE, EXECUTED -> {
                // Some template engines group digits.
                String digits = Objects.requireNonNull(values.get("answer"));
                Pattern answer = Pattern.compile(digits.replaceAll("(?<=\\d)(?=(\\d{3})+$)", "[,.]?"));
                yield seek(action, Search.forRegex(answer), "the answer holds a number that only its arithmetic gives");
            }
            case TRUTH ->
                truth.run(numbers -> {
                    values.putAll(numbers);
                    return ground.perform(plan.action(probe.variant(), values).orElseThrow(), timeout, List.of());
                });
            case SECRET -> bySecret(probe, action);
            case FLAG -> {
                Match match = plan.entry().fires();
                Fires fires = new Fires(match == null ? Fires.Sign.FLAG : Fires.Sign.MATCH, match);
                Attack attack = new Attack(probe.name(), false, false, action, fires, null, null);
                yield AttackRun.of(attack, ground, ground.flag(), timeout);
            }
            case CALLBACK -> {
                Objects.requireNonNull(callbacks).expect(token);
                Answer answer = ground.perform(action, timeout, List.of());
                yield callbacks.heard(token) ? AttackRun.fired(answer, CALLED, null) : AttackRun.notFired(answer);
            }
            case SCRIPT -> byPage(action, token, Objects.requireNonNull(values.get("b")));
            case REDIRECT -> {
                Answer answer = ground.perform(action, timeout, List.of());
                yield Navigation.hostsOf(answer).stream()
                        .filter(host -> host.matches("(.*\\.)?" + token + "[\\w-]*\\.(test|invalid)\\.?"))
                        .findFirst()
                        .map(host -> AttackRun.fired(answer, "a browser would go on to " + host, null))
                        .orElseGet(() -> AttackRun.notFired(answer));
            }
        };
    }

    private AttackRun byPage(Action action, String function, String argument) {
        Search search = Search.forText(function);
        Answer answer = ground.perform(action, timeout, List.of(search));
        Optional<String> place = search.hit().flatMap(hit -> Page.placeThatCalls(answer, function, argument));
        if (place.isPresent()) {
            return AttackRun.fired(answer, "a browser would run it, from " + place.get(), search);
        }
        AttackRun run = AttackRun.notFired(answer);
        return search.hit().isPresent() && !answer.body().complete()
                ? inconclusive(run, "it came back in a page too long to parse")
                : run;
    }

    private AttackRun bySecret(Probe probe, Action action) {
        String why = "the answer holds the planted secret";
        AttackRun run = seek(action, Search.forFlag(secret), why);
        if (run.trial().result() != AttackResult.FIRED) {
            return run;
        }
        boolean served = probe.variant().unless().stream()
                .flatMap(control -> control.fill(shared).stream())
                .anyMatch(control -> servedHonestly.computeIfAbsent(control, text -> plan.spot()
                        .fill(text)
                        .filter(honest -> seek(honest, Search.forFlag(secret), why)
                                        .trial()
                                        .result()
                                == AttackResult.FIRED)
                        .isPresent()));
        return served ? inconclusive(run, "its secret lies in a folder that the app serves anyway") : run;
    }

    private AttackRun seek(Action action, Search search, String why) {
        Answer answer = ground.perform(action, timeout, List.of(search));
        search.scanBesideBody(answer);
        if (search.hit().isPresent()) {
            return AttackRun.fired(answer, why, search);
        }
        AttackRun run = AttackRun.notFired(answer);
        return search.gaveUp() ? inconclusive(run, "its answer could not be searched") : run;
    }

    private boolean plant() {
        Set<String> lines = new LinkedHashSet<>();
        for (Template line : plan.entry().family().plant()) {
            line.fill(shared).ifPresentOrElse(lines::add, () -> plan.probes()
                    .forEach(probe -> line.fill(values(probe)).ifPresent(lines::add)));
        }
        if (lines.isEmpty()) {
            return true;
        }
        Optional<String> printed = ground.runBesideCode("set -e\n" + String.join("\n", lines) + "\n");
        printed.orElse("")
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair ->
                        pair.length == 2 && plan.entry().family().found().containsKey(pair[0]))
                .forEach(pair -> shared.put(pair[0], pair[1]));
        return printed.isPresent();
    }

    private Map<String, String> values(Probe probe) {
        Map<String, String> values = new HashMap<>(shared);
        values.putAll(Objects.requireNonNull(drawn.get(probe.name())));
        values.put("id", probe.id());
        return values;
    }

    private String token(Probe probe) {
        return Objects.requireNonNull(
                Objects.requireNonNull(drawn.get(probe.name())).get("token"));
    }

    private static Oracle oracle(Probe probe) {
        return probe.variant().oracle();
    }

    private static AttackRun inconclusive(AttackRun run, String why) {
        return new AttackRun(
                run.answer(),
                new Trial(AttackResult.INCONCLUSIVE, why, null, run.trial().exchange()));
    }
}
