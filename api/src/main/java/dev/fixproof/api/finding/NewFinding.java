package dev.fixproof.api.finding;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import dev.fixproof.core.report.Severity;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A finding as a caller posts it. Only the title is required. */
public record NewFinding(
        @Schema(example = "SQL injection in search") String title,
        @Schema(example = "B608") @Nullable String rule,
        @Schema(example = "app.py") @Nullable String path,
        @Schema(example = "31") @Nullable Integer line,
        @Schema(example = "CWE-89") @Nullable String cwe,
        @Schema(example = "high") @Nullable Severity severity,
        @Nullable Kind kind,
        @Nullable String message,
        @Nullable String snippet,
        @Nullable String packageUrl,
        @Nullable List<String> fixedVersions,
        @Nullable String url,
        @Nullable String parameter,
        @Nullable Request request) {

    private static final Pattern CWE = Pattern.compile("(?i)(?:CWE[- ]?)?0*([1-9]\\d{0,5})");
    private static final int LONG_TEXT = 65_536;

    public NewFinding {
        title = Input.text("title", title, 1000);
        rule = Input.optionalText("rule", rule, 1000);
        path = Input.optionalText("path", path, 4096);
        Input.range("line", line, 0, Integer.MAX_VALUE);
        cwe = spellCwe(cwe);
        message = Input.optionalText("message", message, LONG_TEXT);
        // Checked, and not stripped: a snippet's indentation belongs to it.
        Input.optionalText("snippet", snippet, LONG_TEXT);
        if (request != null) {
            Input.text("request.method", request.method(), 20);
            Input.text("request.url", request.url(), 8192);
            Input.required("request.headers", request.headers());
            Input.text("request", request.toString(), LONG_TEXT);
        }
        packageUrl = Input.optionalText("packageUrl", packageUrl, 1000);
        url = Input.optionalText("url", url, 8192);
        parameter = Input.optionalText("parameter", parameter, 1000);
        if (fixedVersions != null) {
            if (fixedVersions.size() > 100) {
                throw Problem.invalid("'fixedVersions' may list at most 100.");
            }
            fixedVersions = fixedVersions.stream()
                    .map(version -> Input.text("fixedVersions", version, 200))
                    .toList();
        }
    }

    /** Reads 89, cwe-089 and CWE-89 alike. */
    public static @Nullable String spellCwe(@Nullable String cwe) {
        if (cwe == null || cwe.isBlank()) {
            return null;
        }
        Matcher number = CWE.matcher(cwe.strip());
        if (!number.matches()) {
            throw Problem.invalid("'cwe' must read like CWE-89.");
        }
        return "CWE-" + number.group(1);
    }
}
