package dev.fixproof.api.finding;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.Severity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A weakness that a scanner or a person reported. Nothing in it is held out, so a fixer may see it whole.
 *
 * @param tool empty if it was posted by hand
 * @param state whether the scanner still reports it, which is never a verdict
 * @param request the HTTP request that a dynamic scanner recorded
 * @param sourceDigest null while it follows its project's default source
 * @param decision set when, and only when, the verdict is {@code admin-set}
 */
public record Finding(
        UUID id,
        @JsonIgnore long seq,
        String project,
        String title,
        @Nullable String rule,
        @Nullable String path,
        @Nullable Integer line,
        @Nullable String cwe,
        @Nullable Severity severity,
        Alert.Kind kind,
        String tool,
        String branch,
        State state,
        @Nullable String message,
        @Nullable String snippet,
        @Nullable String packageUrl,
        List<String> fixedVersions,
        @Nullable String url,
        @Nullable String parameter,
        Alert.@Nullable Request request,
        @Nullable String sourceDigest,
        @Nullable String kitDigest,
        @Nullable Verdict verdict,
        @Nullable Decision decision,
        Instant createdAt,
        Instant updatedAt) {

    /** The state of the scanner's alert. */
    public enum State {
        OPEN,
        CLOSED
    }

    /** What is known of fixing it. */
    public enum Verdict {
        FIXABLE,
        NOT_FIXABLE,
        ADMIN_SET
    }

    /** What an admin may decide. */
    public enum Decision {
        FIXABLE,
        NOT_FIXABLE,
        FALSE_POSITIVE,
        ACCEPTED_RISK
    }
}
