package dev.fixproof.api.autofix;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.FindingsOpened;
import dev.fixproof.api.job.Chore;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.model.Models;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.source.ProjectSourceChanged;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.report.Severity;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Starts loops by itself, gravest finding first, in the projects that have opted in. */
@Service
public class SelfHealing implements Job, Chore {
    private static final Type SWEEP = new Type("self-heal", Lane.GENERAL);
    private static final RowMapper<Policy> POLICY = Rows.of(Policy.class);

    /**
     * A project's policy.
     *
     * @param dailyCap loops in one day (UTC); one whose finding is not confirmed spends nothing, and does not count
     */
    public record Policy(
            @Schema(example = "high") Severity minimumSeverity,
            @Schema(example = "5") Integer dailyCap) {
        public Policy {
            Input.required("minimumSeverity", minimumSeverity);
            Input.range("dailyCap", Input.required("dailyCap", dailyCap), 1, 1000);
        }
    }

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Projects projects;
    private final Models models;
    private final Autofixes autofixes;
    private final Jobs jobs;
    private final AuditLog audit;

    SelfHealing(
            Tenancy tenancy,
            JdbcClient jdbc,
            Projects projects,
            Models models,
            Autofixes autofixes,
            Jobs jobs,
            AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.projects = projects;
        this.models = models;
        this.autofixes = autofixes;
        this.jobs = jobs;
        this.audit = audit;
    }

    public Optional<Policy> get(Caller caller, String project) {
        caller.require(Permission.READ_RESULTS, project);
        return tenancy.get(caller.tenant(), () -> policy(project));
    }

    public Policy set(Caller caller, String project, Policy policy) {
        caller.require(Permission.ADMINISTER, project);
        return tenancy.get(caller.tenant(), () -> {
            models.requireConfigured();
            projects.ensure(project);
            Sql.of("""
                    insert into healing_policies (project, minimum_severity, daily_cap) values (?, ?, ?)
                    on conflict (tenant_id, project) do update
                    set minimum_severity = excluded.minimum_severity, daily_cap = excluded.daily_cap""", project, policy.minimumSeverity(), policy.dailyCap())
                    .on(jdbc)
                    .update();
            audit.record(caller, "self-healing.set", project, Json.mapper().writeValueAsString(policy));
            sweepSoon(project);
            return policy;
        });
    }

    public void remove(Caller caller, String project) {
        caller.require(Permission.ADMINISTER, project);
        tenancy.run(caller.tenant(), () -> {
            if (Sql.of("delete from healing_policies where project = ?", project)
                            .on(jdbc)
                            .update()
                    == 0) {
                throw Problem.notFound("self-healing policy of the project", project);
            }
            audit.record(caller, "self-healing.removed", project, null);
        });
    }

    @EventListener
    void on(FindingsOpened event) {
        sweepSoon(event.project());
    }

    @EventListener
    void on(FindingChanged event) {
        sweepSoon(event.finding().project());
    }

    @EventListener
    void on(ProjectSourceChanged event) {
        sweepSoon(event.project());
    }

    @EventListener
    void on(AutofixEnded event) {
        if (event.autofix().cause() == Autofix.Cause.NOT_CONFIRMED) {
            sweepSoon(event.autofix().project());
        }
    }

    /** Picks up what yesterday's cap left. */
    @Override
    public void tidy(UUID tenant) {
        tenancy.run(
                tenant, () -> ids(Sql.of("select id from healing_policies")).forEach(id -> jobs.enqueue(SWEEP, id)));
    }

    private void sweepSoon(String project) {
        ids(Sql.of("select id from healing_policies where project = ?", project))
                .forEach(id -> jobs.enqueue(SWEEP, id));
    }

    @Override
    public Type type() {
        return SWEEP;
    }

    /** A transaction for each loop, so that no two findings are ever locked together. */
    @Override
    public void run(UUID tenant, UUID policyId) {
        boolean started = true;
        while (started) {
            started = tenancy.get(tenant, () -> Sql.of("select project from healing_policies where id = ?", policyId)
                    .on(jdbc)
                    .query(String.class)
                    .optional()
                    .filter(this::startOne)
                    .isPresent());
        }
    }

    private boolean startOne(String project) {
        tenancy.lock("self-healing " + project);
        int today = Sql.of("""
                select count(*) from autofixes
                where project = ? and automatic and created_at >= date_trunc('day', now(), 'UTC')
                  and cause is distinct from 'not-confirmed'""", project).on(jdbc).query(Integer.class).single();
        Optional<UUID> next = policy(project)
                .filter(policy -> today < policy.dailyCap() && models.isConfigured())
                .flatMap(policy -> nextFinding(project, policy));
        next.ifPresent(finding -> autofixes.start(
                Caller.service(Tenancy.current(), "self-healing", Role.ENGINEER),
                finding,
                Autofixes.Options.DEFAULT,
                true));
        return next.isPresent();
    }

    /** A finding gets one loop for each source and kit, and none while anyone's patch for it is being proven. */
    private Optional<UUID> nextFinding(String project, Policy policy) {
        List<Severity> graveEnough = List.copyOf(EnumSet.range(Severity.CRITICAL, policy.minimumSeverity()));
        return ids(Sql.of("""
                select f.id from findings f join projects p on p.name = f.project
                where f.project = ? and f.state = 'open' and f.verdict is null and f.kit_digest is not null
                  and coalesce(f.source_digest, p.source_digest) is not null and coalesce(f.severity, 'unknown') = any(?)
                  and not exists (select from verifications v where v.finding_id = f.id and v.ended_at is null)
                  and not exists (select from autofixes a where a.finding_id = f.id and (a.ended_at is null
                                  or (a.source_digest = f.source_digest and a.kit_digest = f.kit_digest)))
                order by f.severity_rank desc, f.seq limit 1""", project, graveEnough)).stream().findFirst();
    }

    private Optional<Policy> policy(String project) {
        return Sql.of("select * from healing_policies where project = ?", project)
                .on(jdbc)
                .query(POLICY)
                .optional();
    }

    private List<UUID> ids(Sql query) {
        return query.on(jdbc)
                .query((row, number) -> row.getObject(1, UUID.class))
                .list();
    }
}
