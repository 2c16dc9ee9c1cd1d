package dev.fixproof.api.report;

import static java.util.stream.Collectors.groupingBy;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.AlertChange;
import dev.fixproof.core.report.Scan;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Compares alerts with the findings of one project and branch, under its lock, and writes only the difference. */
final class Reconciliation {
    private static final int MAX_SCOPES = 1000;

    private final FindingRows rows;
    private final @Nullable String category;
    private final Map<Scope, NavigableMap<String, Known>> knownByScope = new HashMap<>();
    private int opened;
    private int closed;
    private long bytesAdded;

    Reconciliation(FindingRows rows, @Nullable String category) {
        this.rows = rows;
        this.category = category;
    }

    Collection<Known> twinsOf(Alert alert) {
        // A semicolon sorts just after the colon that follows the fingerprint in an identity.
        return known(scopeOf(alert))
                .subMap(alert.fingerprint() + ":", alert.fingerprint() + ";")
                .values();
    }

    void report(Alert alert) {
        Scope scope = scopeOf(alert);
        Row row = Row.of(scope, new AlertChange(alert, true, null));
        Known before = known(scope).put(row.identity(), Known.SEEN);
        if (before == null || !before.seen()) {
            write(row, before);
        }
    }

    void closeUnreported(Scan scan) {
        if (scan.problem() == null) {
            long[] gone = known(Scope.of(scan.tool(), category, scan.category())).values().stream()
                    .filter(finding -> finding.open() && !finding.seen())
                    .mapToLong(Known::seq)
                    .toArray();
            closed += rows.close(gone, scan.partlyRead());
        }
    }

    void apply(List<AlertChange> changes) {
        Map<String, Row> latest = new LinkedHashMap<>();
        for (AlertChange change : changes) {
            Row row = Row.of(scopeOf(change.alert()), change);
            latest.put(row.identity(), row);
        }
        latest.values().stream().collect(groupingBy(Row::scope)).forEach((scope, changed) -> {
            Map<String, Known> known =
                    rows.load(scope, changed.stream().map(Row::identity).toList());
            for (Row row : changed) {
                Known before = known.get(row.identity());
                if (before == null || !before.isNewerThan(row.changedAt())) {
                    write(row, before);
                }
            }
        });
    }

    Imports.Counts finish() {
        rows.flush();
        return new Imports.Counts(opened, closed);
    }

    long bytesAdded() {
        return bytesAdded;
    }

    private void write(Row row, @Nullable Known before) {
        boolean wasOpen = before != null && before.open();
        boolean opens = row.open() && !wasOpen;
        opened += opens ? 1 : 0;
        closed += wasOpen && !row.open() ? 1 : 0;
        bytesAdded += before == null ? row.size() : 0;
        if (before == null || wasOpen != row.open() || before.contentHash() != row.contentHash()) {
            rows.write(row, opens);
        }
    }

    private Scope scopeOf(Alert alert) {
        return Scope.of(alert.tool(), category, alert.category());
    }

    private NavigableMap<String, Known> known(Scope scope) {
        if (knownByScope.size() > MAX_SCOPES) {
            throw new Problem(
                    ProblemType.TOO_LARGE, "A report may hold at most %d tools and categories.".formatted(MAX_SCOPES));
        }
        return knownByScope.computeIfAbsent(scope, unused -> rows.load(scope, null));
    }
}
