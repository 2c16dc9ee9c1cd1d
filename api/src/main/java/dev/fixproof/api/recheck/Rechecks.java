package dev.fixproof.api.recheck;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.source.ProjectSourceChanged;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Queues a recheck of each fixed finding when its project's source changes. */
@Service
public class Rechecks {
    static final Job.Type RECHECK = new Job.Type("recheck", Job.Lane.SANDBOX);

    private static final RowMapper<RecheckRecord> ROWS = Rows.of(RecheckRecord.class);
    private static final String LOCK = "rechecks";

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Findings findings;
    private final Jobs jobs;

    Rechecks(Tenancy tenancy, JdbcClient jdbc, Findings findings, Jobs jobs) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.findings = findings;
        this.jobs = jobs;
    }

    public Page<RecheckRecord> list(Caller caller, UUID findingId, Paging paging) {
        return tenancy.get(caller.tenant(), () -> Sql.of(
                        """
                        select id, seq, finding_id, source_digest, result, case when ? then report end as report,
                               created_at, ended_at
                        from rechecks where finding_id = ?""",
                        caller.may(Permission.READ_KITS),
                        findings.get(caller, Permission.READ_RESULTS, findingId).id())
                .newestFirst(jdbc, ROWS, paging, "seq", RecheckRecord::seq));
    }

    /** A finding is taken as fixed if a patch or an admin says so, its alert has closed, or it was when last checked. */
    @EventListener
    void on(ProjectSourceChanged change) {
        tenancy.lock(LOCK);
        Sql.of("delete from rechecks where project = ? and ended_at is null and not admitted", change.project())
                .on(jdbc)
                .update();
        Sql.of("""
                        insert into rechecks (finding_id, project, source_digest)
                        select id, project, ? from findings f
                        where project = ? and kit_digest is not null and coalesce(decision, 'fixable') = 'fixable'
                          and (verdict = 'fixable' or decision = 'fixable' or state = 'closed'
                               or 'still-fixed' = (select result from rechecks r
                                                   where r.finding_id = f.id and result <> 'unknown'
                                                   order by r.seq desc limit 1))
                        order by severity_rank desc, seq""", change.digest(), change.project()).on(jdbc).update();
        admitNext();
    }

    /** One at a time, each joining the back of the shared queue, so that a large project starves nobody. */
    void admitNext() {
        tenancy.lock(LOCK);
        Sql.of("""
                        update rechecks set admitted = true
                        where id = (select id from rechecks where ended_at is null order by seq limit 1) and not admitted
                        returning id""").on(jdbc).query(UUID.class).optional().ifPresent(id -> jobs.enqueue(RECHECK, id));
    }
}
