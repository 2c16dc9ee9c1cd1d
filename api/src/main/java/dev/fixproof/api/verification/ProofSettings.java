package dev.fixproof.api.verification;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How hard a proof is tried.
 *
 * @param retryDelay before the second try; each later wait is four times the last
 * @param timeLimit for one try as a whole
 */
@ConfigurationProperties("fixproof.proof")
public record ProofSettings(
        @DefaultValue("4") int tries,
        @DefaultValue("2s") Duration retryDelay,
        @DefaultValue("2h") Duration timeLimit) {}
