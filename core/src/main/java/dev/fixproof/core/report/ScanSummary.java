package dev.fixproof.core.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;

/**
 * What a report says of itself.
 *
 * @param scans one for each tool and category
 * @param found how many alerts it holds, repeats included
 */
public record ScanSummary(ReportFormat format, List<Scan> scans, int found) {

    public String tool() {
        return scans.stream().map(Scan::tool).distinct().collect(joining(", "));
    }

    /** Whether every file was scanned with success, so that an alert's absence is evidence. */
    public boolean complete() {
        return !scans.isEmpty()
                && scans.stream()
                        .allMatch(scan ->
                                scan.problem() == null && scan.partlyRead().isEmpty());
    }

    public List<String> problems() {
        return scans.stream()
                .map(Scan::problem)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
