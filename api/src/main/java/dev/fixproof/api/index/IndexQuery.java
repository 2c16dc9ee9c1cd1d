package dev.fixproof.api.index;

import dev.fixproof.api.finding.NewFinding;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which attempts to count, and how to split each fixer's row. Whatever is null does not filter. */
public record IndexQuery(
        @Nullable By by,

        @Parameter(description = "In UTC", example = "2027-Q1") @Nullable
        String quarter,

        @Nullable String project,
        @Nullable String cwe,
        @Nullable String fixer) {

    private static final Pattern QUARTER = Pattern.compile("(\\d{4})[- ]?(Q[1-4])");

    /** Each is named as its column is. */
    public enum By {
        QUARTER,
        PROJECT,
        CWE
    }

    public IndexQuery {
        quarter = spellQuarter(quarter);
        project = Input.optionalText("project", project, 100);
        cwe = NewFinding.spellCwe(cwe);
        fixer = Input.optionalText("fixer", fixer, 100);
    }

    private static @Nullable String spellQuarter(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return null;
        }
        Matcher parts = QUARTER.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw Problem.invalid("'quarter' must read like 2027-Q1.");
        }
        return parts.group(1) + "-" + parts.group(2);
    }
}
