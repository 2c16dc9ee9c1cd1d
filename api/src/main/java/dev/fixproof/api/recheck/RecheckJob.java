package dev.fixproof.api.recheck;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.project.Project;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.sandbox.Provers;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Recheck;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Runs one recheck, and reopens the finding if its hole is open in the project's current source. */
@Component
class RecheckJob implements Job {
    private static final int TRIES = 4;
    private static final RowMapper<Started> ROWS = Rows.of(Started.class);

    record Started(UUID id, UUID findingId, String project, String sourceDigest, String kitDigest, int tries) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Rechecks rechecks;
    private final Findings findings;
    private final Projects projects;
    private final Trees trees;
    private final Kits kits;
    private final Provers provers;

    RecheckJob(
            Tenancy tenancy,
            JdbcClient jdbc,
            Rechecks rechecks,
            Findings findings,
            Projects projects,
            Trees trees,
            Kits kits,
            Provers provers) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.rechecks = rechecks;
        this.findings = findings;
        this.projects = projects;
        this.trees = trees;
        this.kits = kits;
        this.provers = provers;
    }

    @Override
    public Type type() {
        return Rechecks.RECHECK;
    }

    @Override
    public void run(UUID tenant, UUID id) {
        tenancy.get(tenant, () -> start(id)).ifPresent(started -> {
            Recheck report = recheck(tenant, started);
            tenancy.run(tenant, () -> end(started, report));
        });
    }

    private Optional<Started> start(UUID id) {
        return Sql.of("""
                        update rechecks r set tries = tries + 1 from findings f
                        where r.id = ? and r.ended_at is null and f.id = r.finding_id
                        returning r.id, r.finding_id, r.project, r.source_digest, f.kit_digest, r.tries""", id).on(jdbc).query(ROWS).optional();
    }

    /** Throws a passing fault, so that the queue runs the job again. */
    private Recheck recheck(UUID tenant, Started started) {
        if (started.tries() > TRIES) {
            return Recheck.unknown("It could not be run, in %d tries.".formatted(TRIES));
        }
        try {
            return provers.prover()
                    .recheck(
                            tenant.toString(),
                            trees.load(tenant, started.sourceDigest()),
                            kits.toRun(tenant, started.kitDigest()),
                            Progress.NONE);
        } catch (FixproofException e) {
            if (e.code().blame() == ErrorCode.Blame.INFRASTRUCTURE && started.tries() < TRIES) {
                throw e;
            }
            return Recheck.unknown(e.getMessage());
        }
    }

    private void end(Started started, Recheck report) {
        Optional<Finding> finding = findings.lock(started.findingId());
        int ended = Sql.of(
                        "update rechecks set result = ?, report = ?::json, ended_at = now() where id = ? and ended_at is null",
                        report.result(),
                        report,
                        started.id())
                .on(jdbc)
                .update();
        boolean current =
                projects.find(started.project()).map(Project::sourceDigest).equals(Optional.of(started.sourceDigest()));
        if (ended == 1 && current && report.result() == Recheck.Result.OPEN && finding.isPresent()) {
            findings.reopen(
                    finding.get(), started.sourceDigest(), Caller.service(Tenancy.current(), "recheck", Role.ENGINEER));
        }
        rechecks.admitNext();
    }
}
