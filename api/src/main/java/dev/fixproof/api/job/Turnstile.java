package dev.fixproof.api.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Keeps slow work of one kind, or of one tenant, from taking every thread of this process. */
public final class Turnstile {
    private final Map<Object, Integer> inside = new HashMap<>();

    /** How long a job that was turned away waits on the queue. It varies, so that such jobs do not return together. */
    public static Duration pause() {
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(500, 3000));
    }

    /** Does the work, or else the other thing. */
    public void passOr(Object key, int most, Runnable work, Runnable otherwise) {
        Supplier<Object> done = () -> {
            work.run();
            return key;
        };
        if (pass(key, most, done).isEmpty()) {
            otherwise.run();
        }
    }

    /** Does the work, unless so many with that key are at it already. Empty if it did not. */
    public <T> Optional<T> pass(Object key, int most, Supplier<T> work) {
        synchronized (inside) {
            if (inside.getOrDefault(key, 0) >= most) {
                return Optional.empty();
            }
            inside.merge(key, 1, Integer::sum);
        }
        try {
            return Optional.of(work.get());
        } finally {
            synchronized (inside) {
                inside.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
            }
        }
    }
}
