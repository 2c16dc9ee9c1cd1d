package dev.fixproof.api.report;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.FindingsOpened;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.core.report.AlertChange;
import dev.fixproof.core.report.Report;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.report.ScanSummary;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;

/** Turns what scanners say into findings, in one transaction each. */
@Service
public class Imports {
    private final Tenancy tenancy;
    private final JdbcTemplate jdbc;
    private final Projects projects;
    private final Quotas quotas;
    private final AuditLog audit;
    private final Headroom headroom;
    private final ApplicationEventPublisher events;

    /** How many findings were opened or reopened, and how many closed. */
    public record Counts(int opened, int closed) {}

    Imports(
            Tenancy tenancy,
            JdbcTemplate jdbc,
            Projects projects,
            Quotas quotas,
            AuditLog audit,
            Headroom headroom,
            ApplicationEventPublisher events) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.projects = projects;
        this.quotas = quotas;
        this.audit = audit;
        this.headroom = headroom;
        this.events = events;
    }

    /** Imports a report of any format. Call it outside a transaction: it checks the whole file before it begins one. */
    public ImportResult importReport(Caller caller, String project, ImportOptions options, InputStream body) {
        return importReport(caller, project, options, body, Supplier::get);
    }

    ImportResult importReport(
            Caller caller,
            String project,
            ImportOptions options,
            InputStream body,
            Function<Supplier<ImportResult>, ImportResult> aroundStoring) {
        caller.require(Permission.POST_FINDINGS, project);
        Projects.checkName(project);
        try (Headroom.Lease lease = headroom.lease();
                Report report = Reports.open(body, lease::cover)) {
            return aroundStoring.apply(() -> store(caller, project, options, report));
        }
    }

    /** Stores a report that has been opened under a {@link Headroom} lease. */
    public ImportResult store(Caller caller, String project, ImportOptions options, Report report) {
        ScanSummary summary = report.summary();
        String source = summary.tool() + ": " + summary.found() + " found";
        Counts counts = reconcile(caller, project, options, "report", source, findings -> {
            report.forEach(findings::twinsOf, findings::report);
            if (!Boolean.TRUE.equals(options.partial())) {
                summary.scans().forEach(findings::closeUnreported);
            }
        });
        boolean meantAsFull = !Boolean.TRUE.equals(options.partial());
        return new ImportResult(
                summary.found(),
                counts.opened(),
                counts.closed(),
                summary.format(),
                summary.tool(),
                meantAsFull ? summary.problems() : List.of());
    }

    /** Applies a vendor's changes. Of several to one alert, the last counts. */
    public Counts apply(Caller caller, String project, ImportOptions options, List<AlertChange> changes) {
        return reconcile(
                caller, project, options, "alerts", changes.size() + " changed", findings -> findings.apply(changes));
    }

    private Counts reconcile(
            Caller caller,
            String project,
            ImportOptions options,
            String what,
            String source,
            Consumer<Reconciliation> work) {
        caller.require(Permission.POST_FINDINGS, project);
        String branch = requireNonNullElse(options.branch(), "");
        return tenancy.get(caller.tenant(), () -> {
            // Vendors' alerts are a category of their own, so a webhook need not wait for a long import.
            tenancy.lock(String.join("/", "import", what, project, branch));
            projects.ensure(project);
            FindingRows rows = new FindingRows(
                    jdbc, project, branch, ids -> events.publishEvent(new FindingsOpened(project, ids)));
            Reconciliation findings = new Reconciliation(rows, options.category());
            work.accept(findings);
            Counts counts = findings.finish();
            if (findings.bytesAdded() > 0) {
                quotas.useStorage(findings.bytesAdded());
            }
            audit.record(
                    caller,
                    what + ".imported",
                    project,
                    "%s, %d opened, %d closed".formatted(source, counts.opened(), counts.closed()));
            return counts;
        });
    }
}
