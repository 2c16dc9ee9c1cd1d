package dev.fixproof.core.report;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One tool's run over one category. Unless it has a problem, whatever it does not report is gone.
 *
 * @param problem why the scan failed or covered only a part; null if it succeeded
 * @param partlyRead files of which the scanner understood only a part, so that its silence on them means nothing
 * @param skipped the files that the problem is about; empty unless all others were scanned
 */
public record Scan(
        String tool, String category, @Nullable String problem, Set<String> partlyRead, Set<String> skipped) {

    public Scan {
        tool = Text.name(tool);
        category = Text.name(category);
    }

    Scan(String tool, String category, @Nullable String problem) {
        this(tool, category, problem, Set.of(), Set.of());
    }

    /** Whether a finding in this file is gone if the scan does not report it. */
    public boolean covers(@Nullable String path) {
        return problem == null && (path == null || !partlyRead.contains(path));
    }
}
