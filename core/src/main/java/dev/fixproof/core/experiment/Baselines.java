package dev.fixproof.core.experiment;

import dev.fixproof.core.proof.Progress;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps healthy baselines for a few minutes, so that a further patch runs one side only. */
final class Baselines {
    private static final long MAX_AGE = Duration.ofMinutes(10).toNanos();
    private static final int MAX_KEPT = 128;
    private static final long MAX_WEIGHT = 64L << 20;

    /** Everything that a baseline ran on. */
    record Key(String tenant, String source, String kit, Map<String, String> images) {}

    private final Map<Key, Baseline> kept = new LinkedHashMap<>(16, 0.75f, true);

    /** The caller must {@link #leave} what it joins. */
    synchronized Baseline join(Key key, Progress listener, Function<Progress, Bench> benchFor) {
        kept.values().removeIf(baseline -> !baseline.usable(MAX_AGE));
        Baseline baseline = kept.computeIfAbsent(key, unused -> new Baseline(benchFor));
        baseline.join(listener);
        return baseline;
    }

    synchronized void leave(Baseline baseline, Progress listener) {
        baseline.leave(listener);
        long weight = kept.values().stream().mapToLong(Baseline::weight).sum();
        Iterator<Baseline> leastRecent = kept.values().iterator();
        while (kept.size() > 1 && (kept.size() > MAX_KEPT || weight > MAX_WEIGHT)) {
            weight -= leastRecent.next().weight();
            leastRecent.remove();
        }
    }
}
