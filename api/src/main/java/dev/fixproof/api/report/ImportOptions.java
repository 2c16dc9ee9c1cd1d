package dev.fixproof.api.report;

import dev.fixproof.api.problem.Input;
import io.swagger.v3.oas.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What a report does not say of itself. */
public record ImportOptions(
        @Parameter(description = "The branch that was scanned") @Nullable
        String branch,

        @Parameter(description = "Keeps this scan apart from the same tool's scans of other parts of the project")
        @Nullable
        String category,

        @Parameter(description = "The scan covered only some files, so it closes nothing") @Nullable
        Boolean partial) {

    public static final ImportOptions DEFAULT = new ImportOptions(null, null, null);

    public ImportOptions {
        branch = Input.optionalText("branch", branch == null ? null : branch.replaceFirst("^refs/heads/", ""), 255);
        category = Input.optionalText("category", category, 255);
    }
}
