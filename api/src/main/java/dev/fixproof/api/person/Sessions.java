package dev.fixproof.api.person;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Chore;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.api.token.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Browser sessions. Each request reads its own from the database, so any replica serves it, with today's role. */
@Service
public class Sessions implements Chore {
    public static final Duration LIFE = Duration.ofHours(12);

    private static final Duration LINK_LIFE = Duration.ofMinutes(30);
    private static final RowMapper<Row> ROWS = Rows.of(Row.class);

    /**
     * Who is signed in.
     *
     * @param isPerson false if the session acts as a token
     */
    public record Session(Caller caller, String tenantName, boolean isPerson) {}

    /** A link that signs its first visitor in. */
    public record Link(String url, Instant expiresAt) {}

    record Row(@Nullable UUID personId, @Nullable UUID tokenId, String tenantName) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final Tokens tokens;
    private final AuditLog audit;
    private final PublicAddress address;

    Sessions(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, Tokens tokens, AuditLog audit, PublicAddress address) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.tokens = tokens;
        this.audit = audit;
        this.address = address;
    }

    public Optional<Session> find(Ticket ticket) {
        return tenancy.get(
                ticket.tenant(),
                () -> Sql.of("""
                        select person_id, token_id, tenants.name as tenant_name
                        from sessions join tenants on tenants.id = tenant_id
                        where hash = ? and expires_at > now()""", ticket.hash()).on(jdbc).query(ROWS).optional().flatMap(row -> holder(row)
                        .map(caller -> new Session(caller, row.tenantName(), row.personId() != null))));
    }

    public void end(Ticket ticket) {
        tenancy.run(ticket.tenant(), () -> Sql.of("delete from sessions where hash = ?", ticket.hash())
                .on(jdbc)
                .update());
    }

    /** The session that the link begins acts as this token, and ends when the token does. */
    Link linkFor(Caller token) {
        token.require(Permission.IDENTIFY);
        Ticket link = Ticket.issue(token.tenant(), secrets);
        Instant expiresAt = Instant.now().plus(LINK_LIFE);
        tenancy.run(token.tenant(), () -> Sql.of(
                        "insert into sign_in_links (hash, token_id, expires_at) values (?, ?, ?)",
                        link.hash(),
                        token.id(),
                        expiresAt)
                .on(jdbc)
                .update());
        return new Link(address.of("/sign-in/link/" + link.text()), expiresAt);
    }

    public Ticket beginByLink(String link) {
        return Ticket.parse(link)
                .flatMap(ticket -> tenancy.get(ticket.tenant(), () -> Sql.of(
                                "delete from sign_in_links where hash = ? and expires_at > now() returning token_id",
                                ticket.hash())
                        .on(jdbc)
                        .query(UUID.class)
                        .optional()
                        .flatMap(tokens::usable)
                        .map(token -> begin(token, "token_id", "by link"))))
                .orElseThrow(() -> new Problem(
                        ProblemType.NOT_FOUND,
                        "This link has been used, or has expired. 'fixproof sign-in' prints a new one."));
    }

    /** Signs in a person whose identity has been checked, in the transaction that checked it. */
    Ticket begin(Person person, String how) {
        Sql.of("update people set signed_in_at = now() where id = ?", person.id())
                .on(jdbc)
                .update();
        return begin(person.asCaller(Tenancy.current()), "person_id", how);
    }

    void endAllOf(UUID person) {
        Sql.of("delete from sessions where person_id = ?", person).on(jdbc).update();
    }

    @Override
    public void tidy(UUID tenant) {
        tenancy.run(tenant, () -> List.of("sessions", "sign_in_links", "password_tries")
                .forEach(table -> jdbc.sql("delete from " + table + " where expires_at < now()")
                        .update()));
    }

    private Ticket begin(Caller caller, String holderColumn, String how) {
        Ticket ticket = Ticket.issue(caller.tenant(), secrets);
        Sql.of(
                        "insert into sessions (hash, " + holderColumn + ", expires_at) values (?, ?, ?)",
                        ticket.hash(),
                        caller.id(),
                        Instant.now().plus(LIFE))
                .on(jdbc)
                .update();
        audit.record(caller, "session.begun", caller.id(), how);
        return ticket;
    }

    private Optional<Caller> holder(Row session) {
        UUID token = session.tokenId();
        return token != null
                ? tokens.usable(token)
                : Sql.of("select * from people where id = ?", session.personId())
                        .on(jdbc)
                        .query(Person.ROWS)
                        .optional()
                        .map(person -> person.asCaller(Tenancy.current()));
    }
}
