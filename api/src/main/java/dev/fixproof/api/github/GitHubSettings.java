package dev.fixproof.api.github;

import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.api.problem.Problem;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * Where GitHub is, and how its checks are watched.
 *
 * @param poll the time between two looks at a commit's checks
 * @param checksTimeout how long checks may be missing or pending before a person takes over
 */
@ConfigurationProperties("fixproof.github")
record GitHubSettings(
        @DefaultValue("https://api.github.com") String apiUrl,

        @DefaultValue("60s") @DurationUnit(ChronoUnit.SECONDS)
        Duration poll,

        @DefaultValue("6h") @DurationUnit(ChronoUnit.SECONDS)
        Duration checksTimeout) {
    GitHubSettings {
        try {
            apiUrl = Destinations.parseBase("FIXPROOF_GITHUB_API_URL", apiUrl);
        } catch (Problem problem) {
            throw new Misconfiguration(problem.getMessage(), "For GitHub Enterprise Server, it ends in /api/v3.");
        }
    }
}
