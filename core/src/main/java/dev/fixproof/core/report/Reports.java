package dev.fixproof.core.report;

import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;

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
        Document document = Document.spool(in);
        try {
            return new Report(document);
        } catch (RuntimeException e) {
            document.close();
            throw e;
        }
    }

    /**
     * Opens the body of a Standard Webhooks delivery: a report, or an envelope with one as its {@code data}. An
     * envelope around anything else, such as a ping, gives nothing.
     */
    public static Optional<Report> openDelivered(InputStream in) {
        Document document = Document.spool(in);
        try {
            if (ReportFormat.isEnvelope(document)) {
                document.openEnvelope();
                if (!ReportFormat.isReport(document)) {
                    document.close();
                    return Optional.empty();
                }
            }
            return Optional.of(new Report(document));
        } catch (RuntimeException e) {
            document.close();
            throw e;
        }
    }
}
