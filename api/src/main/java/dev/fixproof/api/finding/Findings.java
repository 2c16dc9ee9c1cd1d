package dev.fixproof.api.finding;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.project.Projects;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Alert;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** A tenant's findings. A method that takes no {@link Caller} checks no permission, and needs a transaction. */
@Service
public class Findings {
    static final RowMapper<Finding> ROWS = Rows.of(Finding.class);

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Projects projects;
    private final FindingSearch search;
    private final AuditLog audit;
    private final ApplicationEventPublisher events;

    Findings(
            Tenancy tenancy,
            JdbcClient jdbc,
            Projects projects,
            FindingSearch search,
            AuditLog audit,
            ApplicationEventPublisher events) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.projects = projects;
        this.search = search;
        this.audit = audit;
        this.events = events;
    }

    public Finding open(Caller caller, String project, NewFinding posted) {
        caller.require(Permission.POST_FINDINGS, project);
        return tenancy.get(caller.tenant(), () -> {
            projects.ensure(project);
            // What a secret scanner quotes is the secret.
            boolean quotesSecret = posted.kind() == Alert.Kind.SECRET;
            Finding finding = Sql.of(
                            """
                            insert into findings (project, title, rule, path, line, cwe, severity, kind, message, snippet,
                                                  package_url, fixed_versions, url, parameter, request)
                            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::json) returning *""",
                            project,
                            posted.title(),
                            posted.rule(),
                            posted.path(),
                            posted.line(),
                            posted.cwe(),
                            posted.severity(),
                            requireNonNullElse(posted.kind(), Alert.Kind.CODE),
                            posted.message(),
                            quotesSecret ? null : posted.snippet(),
                            posted.packageUrl(),
                            requireNonNullElse(posted.fixedVersions(), List.of()),
                            posted.url(),
                            posted.parameter(),
                            quotesSecret ? null : posted.request())
                    .on(jdbc)
                    .query(ROWS)
                    .single();
            audit.record(caller, "finding.opened", finding.id(), null);
            events.publishEvent(new FindingsOpened(project, List.of(finding.id())));
            return finding;
        });
    }

    public Finding get(Caller caller, UUID id) {
        return get(caller, Permission.READ_FINDINGS, id);
    }

    /** The finding, if the caller has the permission and sees its project. */
    public Finding get(Caller caller, Permission permission, UUID id) {
        caller.require(permission);
        return seenBy(caller, id, tenancy.get(caller.tenant(), () -> find(id)));
    }

    public Page<Finding> list(Caller caller, FindingQuery query, Paging paging) {
        caller.require(Permission.READ_FINDINGS);
        return tenancy.get(caller.tenant(), () -> search.page(caller.projects(), query, paging));
    }

    /** Those of the findings that the caller sees. */
    public Map<UUID, Finding> byId(Caller caller, List<UUID> ids) {
        caller.require(Permission.READ_FINDINGS);
        return tenancy
                .get(caller.tenant(), () -> Sql.of("select * from findings where id = any(?::uuid[])", ids)
                        .on(jdbc)
                        .query(ROWS)
                        .list())
                .stream()
                .filter(finding -> caller.sees(finding.project()))
                .collect(Collectors.toMap(Finding::id, finding -> finding));
    }

    public Optional<Finding> find(UUID id) {
        return Sql.of("select * from findings where id = ?", id)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** As {@link #get}, and locked until the transaction that the caller has begun ends. */
    public Finding lock(Caller caller, Permission permission, UUID id) {
        caller.require(permission);
        return seenBy(caller, id, lock(id));
    }

    /** Whatever may change a verdict takes this lock first. */
    public Optional<Finding> lock(UUID id) {
        return Sql.of("select * from findings where id = ? for no key update", id)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** Points a locked finding at a stored source or kit, on behalf of someone whose permission has been checked. */
    public Finding replace(Finding locked, FindingChanged.Part part, String digest, Caller by) {
        if (digest.equals(part == FindingChanged.Part.SOURCE ? locked.sourceDigest() : locked.kitDigest())) {
            return locked;
        }
        Finding changed = Sql.of(
                        "update findings set %s_digest = ?, updated_at = now() where id = ? returning *"
                                .formatted(Words.of(part)),
                        digest,
                        locked.id())
                .on(jdbc)
                .query(ROWS)
                .single();
        audit.record(by, Words.of(part) + ".set", locked.id(), digest);
        events.publishEvent(new FindingChanged(changed, part, by));
        return changed;
    }

    /** Its hole was shown to be open in this source, which from now on is the one to fix. */
    public void reopen(Finding locked, String sourceDigest, Caller by) {
        Sql.of("update findings set state = 'open', updated_at = now() where id = ?", locked.id())
                .on(jdbc)
                .update();
        audit.record(by, "finding.reopened", locked.id(), sourceDigest);
        replace(locked, FindingChanged.Part.SOURCE, sourceDigest, by);
        events.publishEvent(new FindingsOpened(locked.project(), List.of(locked.id())));
    }

    /** Copies the verdict onto the finding, where lists filter by it. Only the verdict feature decides one. */
    public void showVerdict(UUID id, Finding.@Nullable Verdict verdict, Finding.@Nullable Decision decision) {
        Sql.of("update findings set verdict = ?, decision = ?, updated_at = now() where id = ?", verdict, decision, id)
                .on(jdbc)
                .update();
    }

    private static Finding seenBy(Caller caller, UUID id, Optional<Finding> finding) {
        return finding.filter(found -> caller.sees(found.project())).orElseThrow(() -> Problem.notFound("finding", id));
    }
}
