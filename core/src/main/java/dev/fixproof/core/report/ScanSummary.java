package dev.fixproof.core.report;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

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
        return unreadFiles().filter(Set::isEmpty).isPresent();
    }

    /** The only files on which an alert's absence is no evidence; empty if it is evidence nowhere. */
    public Optional<Set<String>> unreadFiles() {
        Set<String> unread = new HashSet<>();
        for (Scan scan : scans) {
            if (scan.problem() != null && scan.skipped().isEmpty()) {
                return Optional.empty();
            }
            unread.addAll(scan.skipped());
            unread.addAll(scan.partlyRead());
        }
        return scans.isEmpty() ? Optional.empty() : Optional.of(unread);
    }

    public List<String> problems() {
        return scans.stream()
                .map(Scan::problem)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
