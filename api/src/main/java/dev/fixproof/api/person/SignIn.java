package dev.fixproof.api.person;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The ways in which a person shows who they are. Each gives the ticket of a new session. */
@Service
public class SignIn {
    /** Whom an invitation is for. */
    public record Invited(Person person, String tenantName) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Sessions sessions;
    private final Throttle throttle;
    private final AuditLog audit;

    SignIn(Tenancy tenancy, JdbcClient jdbc, Sessions sessions, Throttle throttle, AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.sessions = sessions;
        this.throttle = throttle;
        this.audit = audit;
    }

    public Ticket withPassword(String tenantNameOrId, String typedEmail, String password, String client) {
        throttle.countClient(client);
        String email = People.spell(Input.text("email", typedEmail, 254));
        Optional<UUID> tenant = tenant(tenantNameOrId);
        tenant.ifPresent(id -> throttle.countAccount(id, email));
        String hash = tenant.flatMap(id -> passwordHash(id, email)).orElse(null);
        Problem wrong = new Problem(ProblemType.FORBIDDEN, "The tenant, the address or the password is wrong.");
        if (!Passwords.matches(password, hash)) {
            throw wrong;
        }
        return tenancy.get(tenant.orElseThrow(), () -> {
            throttle.forgive(email);
            // The password may have been replaced while it was being checked.
            Person person = one("select * from people where email = ? and password_hash = ? for update", email, hash)
                    .orElseThrow(() -> wrong);
            return sessions.begin(person, "by password");
        });
    }

    /** Ends every session of theirs, and begins one in place of the one that asked. */
    public Ticket changePassword(Caller caller, String current, String replacement) {
        String newHash = Passwords.hash(replacement);
        throttle.countAccount(caller.tenant(), caller.name());
        String oldHash = passwordHash(caller.tenant(), caller.name()).orElse(null);
        Problem wrong = new Problem(
                ProblemType.FORBIDDEN, "The current password is wrong. If you have none, ask an admin for a new link.");
        if (!Passwords.matches(current, oldHash)) {
            throw wrong;
        }
        return tenancy.get(
                caller.tenant(),
                () -> startAfresh(
                        one(
                                        "update people set password_hash = ? where id = ? and password_hash = ? returning *",
                                        newHash,
                                        caller.id(),
                                        oldHash)
                                .orElseThrow(() -> wrong),
                        "person.password-changed"));
    }

    public Invited invited(String invitation) {
        Ticket ticket = Ticket.parse(invitation).orElseThrow(SignIn::spentInvitation);
        return tenancy.get(
                ticket.tenant(),
                () -> new Invited(
                        one(
                                        "select * from people where invitation_hash = ? and invitation_expires_at > now()",
                                        ticket.hash())
                                .orElseThrow(SignIn::spentInvitation),
                        Sql.of("select name from tenants where id = ?", ticket.tenant())
                                .on(jdbc)
                                .query(String.class)
                                .single()));
    }

    public Ticket acceptWithPassword(String invitation, String password) {
        // A dead link is refused before it costs a hash.
        invited(invitation);
        return accept(Ticket.parse(invitation).orElseThrow(), Passwords.hash(password), null);
    }

    /** What is typed to name a tenant: its name, unless another has the same. */
    public String handleOf(UUID tenant) {
        String name = Sql.of("select name from tenants where id = ?", tenant)
                .on(jdbc)
                .query(String.class)
                .single();
        return tenantsCalled(name).size() == 1 ? name : tenant.toString();
    }

    Optional<UUID> tenant(String nameOrId) {
        List<UUID> found = tenantsCalled(Input.text("tenant", nameOrId, 300));
        if (found.size() > 1) {
            throw Problem.invalid(
                    "Several tenants have that name. Enter the id of yours, which an admin finds under Settings, People.");
        }
        return found.stream().findFirst();
    }

    /** Whatever let them in before is void: a new link is the remedy for a stolen password or account. */
    Ticket accept(Ticket invitation, @Nullable String passwordHash, @Nullable String openId) {
        return tenancy.get(invitation.tenant(), () -> {
            if (one(
                            "select * from people where open_id = ? and invitation_hash is distinct from ?",
                            openId,
                            invitation.hash())
                    .isPresent()) {
                throw new Problem(
                        ProblemType.CONFLICT, "That account already signs in as another person of this tenant.");
            }
            return startAfresh(
                    one("""
                    update people set password_hash = ?, open_id = ?, invitation_hash = null, invitation_expires_at = null
                    where invitation_hash = ? and invitation_expires_at > now() returning *""", passwordHash, openId, invitation.hash()).orElseThrow(SignIn::spentInvitation),
                    "person.joined");
        });
    }

    /** An address finds its person only once. From then on the provider's id does, since addresses change hands. */
    Ticket withOpenId(UUID tenant, String openId, @Nullable String verifiedEmail) {
        return tenancy.get(
                tenant,
                () -> sessions.begin(
                        one("select * from people where open_id = ?", openId)
                                .or(() -> Optional.ofNullable(verifiedEmail)
                                        .flatMap(email -> one("""
                                update people set open_id = ?, invitation_hash = null, invitation_expires_at = null
                                where email = ? and open_id is null returning *""", openId, People.spell(email))))
                                .orElseThrow(
                                        () -> new Problem(
                                                ProblemType.FORBIDDEN,
                                                "That account belongs to nobody in this tenant. Ask an admin for an invitation link, and open it.")),
                        "by OpenID Connect"));
    }

    private Ticket startAfresh(Person person, String action) {
        sessions.endAllOf(person.id());
        throttle.forgive(person.email());
        audit.record(person.asCaller(Tenancy.current()), action, person.id(), null);
        return sessions.begin(person, "with new credentials");
    }

    private List<UUID> tenantsCalled(String nameOrId) {
        return Sql.of("select id from tenants where lower(?) in (id::text, lower(name)) limit 2", nameOrId)
                .on(jdbc)
                .query((row, index) -> row.getObject(1, UUID.class))
                .list();
    }

    private Optional<String> passwordHash(UUID tenant, String email) {
        return tenancy.get(tenant, () -> Sql.of("select password_hash from people where email = ?", email)
                .on(jdbc)
                .query(String.class)
                .optional());
    }

    private Optional<Person> one(String statement, @Nullable Object... parameters) {
        return Sql.of(statement, parameters).on(jdbc).query(Person.ROWS).optional();
    }

    private static Problem spentInvitation() {
        return new Problem(
                ProblemType.NOT_FOUND, "This invitation has been used, or has expired. Ask an admin for a new link.");
    }
}
