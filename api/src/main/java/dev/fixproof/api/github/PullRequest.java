package dev.fixproof.api.github;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.finding.Finding;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A finding's pull request.
 *
 * @param number null until GitHub has it, as are the address and the commits
 * @param baseCommit the commit whose files are the source that was proven
 */
public record PullRequest(
        UUID findingId,
        @JsonIgnore long seq,
        @JsonIgnore UUID turn,
        String project,
        String repository,
        String branch,
        Status status,
        @Nullable String message,
        @Nullable Integer number,
        @Nullable String url,
        UUID verificationId,
        UUID attemptId,
        @Nullable String baseCommit,
        @Nullable String headCommit,
        @JsonIgnore String sourceDigest,
        @JsonIgnore String kitDigest,
        @JsonIgnore @Nullable String publishedSource,
        @JsonIgnore List<String> ownCommits,
        @JsonIgnore @Nullable String greenChecks,
        @JsonIgnore int retries,
        @Nullable Instant publishedAt,
        Instant createdAt) {

    /** Where it is. It is a draft until it is ready. */
    public enum Status {
        PUBLISHING,
        CHECKING,
        /** A check failed, and the fix loop is at it again. */
        FIXING,
        /** The comment that asks for a person is on its way. */
        HANDING_OVER,
        NEEDS_PERSON,
        READY,
        CLOSED
    }

    boolean isProvenOn(Finding finding) {
        return sourceDigest.equals(finding.sourceDigest()) && kitDigest.equals(finding.kitDigest());
    }
}
