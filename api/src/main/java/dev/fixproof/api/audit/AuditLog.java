package dev.fixproof.api.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Who changed what. The database lets rows be added and read, and nothing else. */
@Service
public class AuditLog {
    private static final RowMapper<Entry> ROWS = Rows.of(Entry.class);

    /** One change. */
    public record Entry(
            @JsonIgnore long seq,
            UUID actorId,
            String actor,
            String action,
            String subject,
            @Nullable String detail,
            Instant createdAt) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    AuditLog(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    /** Records, in the transaction that makes the change, an action such as {@code token.revoked}. */
    public void record(Caller actor, String action, Object subject, @Nullable String detail) {
        Sql.of(
                        "insert into audit_log (actor_id, actor, action, subject, detail) values (?, ?, ?, ?, ?)",
                        actor.id(),
                        actor.name(),
                        action,
                        subject.toString(),
                        detail)
                .on(jdbc)
                .update();
    }

    public Page<Entry> list(Caller caller, @Nullable String action, @Nullable String subject, Paging paging) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from audit_log where true")
                .andIfGiven("action = ?", action)
                .andIfGiven("subject = ?", subject)
                .newestFirst(jdbc, ROWS, paging, "seq", Entry::seq));
    }
}
