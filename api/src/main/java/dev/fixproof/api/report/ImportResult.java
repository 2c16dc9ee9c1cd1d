package dev.fixproof.api.report;

import dev.fixproof.core.report.ReportFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/**
 * What an import did.
 *
 * @param found the alerts in the report, repeats included
 * @param opened findings that are new, or whose alert has returned
 * @param problems why the scan, or a part of it, could close nothing
 */
public record ImportResult(
        @Schema(example = "35") int found,
        @Schema(example = "2") int opened,
        @Schema(example = "1") int closed,
        ReportFormat format,
        @Schema(example = "CodeQL") String tool,
        List<String> problems) {}
