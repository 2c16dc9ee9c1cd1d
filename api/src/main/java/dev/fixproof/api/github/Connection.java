package dev.fixproof.api.github;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.jspecify.annotations.Nullable;

/**
 * A project's repository on GitHub.
 *
 * @param apiUrl null for the operator's setting
 * @param branch what pull requests are made against; null for the repository's default
 * @param directory where the project's source lies in the repository; empty for its top
 * @param appId null if it is reached with a token
 */
public record Connection(
        String project,
        @Nullable String apiUrl,
        String repository,
        @Nullable String branch,
        String directory,
        @Nullable String appId,
        @JsonIgnore String sealedSecret) {}
