package dev.fixproof.api.github;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step on GitHub could not be taken. The message is fit for the tenant. */
final class Setback extends RuntimeException {
    private final @Nullable Duration pause;

    private Setback(String message, @Nullable Duration pause) {
        super(message, null, false, false);
        this.pause = pause;
    }

    static Setback forGood(String message) {
        return new Setback(message, null);
    }

    static Setback forNow(String message, Duration pause) {
        return new Setback(message, pause);
    }

    /** The least time to wait before another try. Empty if none will help. */
    Optional<Duration> pause() {
        return Optional.ofNullable(pause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
