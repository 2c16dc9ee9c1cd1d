package dev.fixproof.core.report;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A report that has been checked to its end. Its alerts are read again on demand, so it holds little memory. */
public final class Report implements AutoCloseable {
    private static final int WORTH_A_THREAD = 2000;

    private final Document document;
    private final FormatReader reader;
    private final Census census = new Census();
    private final ScanSummary summary;

    Report(Document document) {
        this.document = document;
        ReportFormat format = ReportFormat.of(document);
        reader = format.reader(document);
        reader.read(census::count);
        summary = new ScanSummary(format, merged(reader.scans()), census.close());
    }

    public ScanSummary summary() {
        return summary;
    }

    public void forEach(Consumer<Alert> alerts) {
        if (summary.found() < WORTH_A_THREAD) {
            read(alerts);
        } else {
            ReadAhead.run(this::read, alerts);
        }
    }

    private void read(Consumer<Alert> alerts) {
        int[] index = {0};
        reader.read(draft -> alerts.accept(census.finish(draft, index[0]++)));
    }

    /**
     * Passes on the alerts, each numbered as the earlier finding that it continues.
     *
     * @param earlier gives the findings that have an alert's fingerprint
     */
    public void forEach(Function<Alert, Collection<? extends Earlier>> earlier, Consumer<Alert> alerts) {
        if (summary.format() == ReportFormat.FIXPROOF) {
            forEach(alerts);
            return;
        }
        Map<String, int[]> pairedTwins = new HashMap<>();
        forEach(alert -> {
            int[] occurrences = pairedTwins.get(alert.fingerprint());
            if (occurrences == null) {
                Collection<? extends Earlier> findings = earlier.apply(alert);
                occurrences = Twins.occurrences(census.linesOfTwins(alert), findings);
                // The alert may be repeated, and by then the caller has changed what it knows of these findings.
                if (occurrences.length > 1 || findings.size() > 1 || occurrences[0] != 0) {
                    pairedTwins.put(alert.fingerprint(), occurrences);
                }
            }
            alerts.accept(alert.withOccurrence(occurrences[alert.occurrence()]));
        });
    }

    /** Runs of one tool and category are one scan, which succeeded only if all of them did. */
    private static List<Scan> merged(List<Scan> runs) {
        Map<List<String>, Scan> scans = new LinkedHashMap<>();
        for (Scan run : runs) {
            scans.merge(List.of(run.tool(), run.category()), run, (a, b) -> a.problem() == null ? b : a);
        }
        return List.copyOf(scans.values());
    }

    @Override
    public void close() {
        document.close();
    }
}
