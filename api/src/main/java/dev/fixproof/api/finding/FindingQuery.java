package dev.fixproof.api.finding;

import dev.fixproof.api.finding.Finding.State;
import dev.fixproof.api.problem.Input;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Severity;
import io.swagger.v3.oas.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Which findings to list. Whatever is null does not filter. */
public record FindingQuery(
        @Nullable String project,

        @Parameter(description = "fixable, not-fixable, admin-set or none") @Nullable
        String verdict,

        @Parameter(description = "Whether any fixer has tried") @Nullable
        Boolean attempted,

        @Nullable Severity severity,
        @Nullable State state,
        @Nullable String cwe,
        @Nullable String rule,
        @Nullable String tool,
        @Nullable Kind kind,
        @Nullable String branch,

        @Parameter(description = "The start of the path") @Nullable
        String path,

        @Parameter(
                description =
                        "Each word must start a word of the title, rule, path, package, CWE, tool, branch or kind")
        @Nullable
        String q,

        @Nullable Sort sort) {

    /** The order of the list. Severity runs from the worst down. */
    public enum Sort {
        NEWEST,
        OLDEST,
        SEVERITY,
        PATH
    }

    public FindingQuery {
        cwe = NewFinding.spellCwe(cwe);
        q = Input.optionalText("q", q, 300);
    }

    public static FindingQuery inProject(@Nullable String project) {
        return new FindingQuery(project, null, null, null, null, null, null, null, null, null, null, null, null);
    }
}
