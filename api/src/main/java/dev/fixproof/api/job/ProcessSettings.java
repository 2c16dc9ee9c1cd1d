package dev.fixproof.api.job;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What this process does.
 *
 * @param workers the proofs that it runs at once; twice its processors if unset
 * @param shutdownGrace how long running jobs may take to end, before they are handed to another worker
 */
@ConfigurationProperties("fixproof")
public record ProcessSettings(
        @DefaultValue("both") ProcessRole role,
        @Nullable Integer workers,
        @DefaultValue("8") int jobThreads,
        @DefaultValue("20s") Duration shutdownGrace) {

    /** The values of {@code FIXPROOF_ROLE} that keep running. */
    public enum ProcessRole {
        WEB,
        WORKER,
        BOTH
    }

    public boolean works() {
        return role != ProcessRole.WEB;
    }

    public boolean serves() {
        return role != ProcessRole.WORKER;
    }

    public int threads(Job.Lane lane) {
        return switch (lane) {
            case GENERAL -> jobThreads;
            case SANDBOX -> requireNonNullElse(workers, 2 * Runtime.getRuntime().availableProcessors());
        };
    }
}
