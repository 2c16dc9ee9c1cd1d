package dev.fixproof.core.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a scanner found, in the same terms whatever the scanner. It never holds the value of a secret.
 *
 * @param category tells apart scans by one tool that cover different things; empty where there is just one
 * @param cwe spelt {@code CWE-79}
 * @param path a file with forward slashes, or the URL of a dynamic finding
 * @param fingerprint 32 hex digits that stay the same when the line moves
 * @param occurrence counts from 0, down the file, among the alerts of a report that share a fingerprint; an alert
 *     that merely repeats another has that one's number
 */
public record Alert(
        String rule,
        @Nullable String path,
        @Nullable Integer line,
        @Nullable String cwe,
        Severity severity,
        Kind kind,
        String title,
        @Nullable String message,
        @Nullable String snippet,
        @Nullable Dependency dependency,
        @Nullable Request request,
        boolean suppressed,
        String tool,
        String category,
        String fingerprint,
        int occurrence) {

    /** What sort of thing was found. */
    public enum Kind {
        CODE,
        DEPENDENCY,
        DYNAMIC,
        CONFIGURATION,
        SECRET
    }

    /** The vulnerable package, with its package URL where the ecosystem is known. */
    public record Dependency(
            String name, @Nullable String version, @Nullable String purl, List<String> fixedVersions) {}

    /**
     * The request that a dynamic scanner sent, less its credentials.
     *
     * @param attack the payload that went into {@code parameter}
     */
    public record Request(
            String method,
            String url,
            @Nullable String parameter,
            @Nullable String attack,
            Map<String, String> headers,
            @Nullable String body) {}

    /** Equal for two alerts of one project and branch exactly when they are the same finding. */
    public String identity() {
        return fingerprint + ":" + occurrence;
    }

    Alert withOccurrence(int number) {
        return new Alert(
                rule,
                path,
                line,
                cwe,
                severity,
                kind,
                title,
                message,
                snippet,
                dependency,
                request,
                suppressed,
                tool,
                category,
                fingerprint,
                number);
    }
}
