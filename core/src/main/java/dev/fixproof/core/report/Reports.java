package dev.fixproof.core.report;

import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Reads scanner reports of any {@link ReportFormat}, plain or gzipped. */
public final class Reports {
    /** The largest report, once unzipped. */
    public static final long MAX_BYTES = 512L << 20;

    public static final int MAX_ALERTS = 500_000;

    private Reports() {}

    /** Checks the whole report, and only then passes on its alerts in file order. Leaves the stream open. */
    public static ScanSummary read(InputStream in, Consumer<Alert> alerts) {
        try (Report report = open(in)) {
            report.forEach(alerts);
            return report.summary();
        }
    }

    /**
     * Takes in and checks the whole report, which the caller must close. Throws {@code INVALID_REPORT}, saying where
     * and why, or {@code TOO_LARGE}.
     */
    public static Report open(InputStream in) {
        return open(in, size -> {});
    }

    /**
     * As {@link #open(InputStream)}, for a caller that rations memory.
     *
     * @param received is told the unzipped size once the report has arrived, and may wait or throw before it is read
     */
    public static Report open(InputStream in, LongConsumer received) {
        return opened(in, received, document -> true).orElseThrow();
    }

    /**
     * Opens the body of a Standard Webhooks delivery: a report, or an envelope with one as its {@code data}. An
     * envelope around anything else, such as a ping, gives nothing.
     */
    public static Optional<Report> openDelivered(InputStream in, LongConsumer received) {
        return opened(in, received, document -> {
            if (!ReportFormat.isEnvelope(document)) {
                return true;
            }
            document.openEnvelope();
            return ReportFormat.isReport(document);
        });
    }

    private static Optional<Report> opened(InputStream in, LongConsumer received, Predicate<Document> holdsReport) {
        Document document = Document.spool(in);
        Report report = null;
        try {
            received.accept(document.size());
            report = holdsReport.test(document) ? new Report(document) : null;
            return Optional.ofNullable(report);
        } finally {
            if (report == null) {
                document.close();
            }
        }
    }
}
