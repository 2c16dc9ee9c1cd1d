package dev.fixproof.api.person;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Grant;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.core.json.Words;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** What an admin does with people: invite them, change what they may do, and remove them. */
@Service
public class People {
    /** A scanner has no page to see. */
    public static final List<Role> ROLES = List.of(Role.VIEWER, Role.ENGINEER, Role.ADMIN, Role.FIXER);

    private static final Duration INVITATION_LIFE = Duration.ofDays(7);
    private static final int MOST_PROJECTS = 1000;

    /**
     * What a person may do.
     *
     * @param projects the only projects that they may see; leave it out for all
     */
    public record Access(
            @Schema(example = "engineer") Role role,
            @Nullable List<String> projects) implements Grant {
        public Access {
            if (!ROLES.contains(Input.required("role", role))) {
                throw Problem.invalid("A person's 'role' must be one of: admin, engineer, viewer, fixer.");
            }
            if (projects != null && projects.size() > MOST_PROJECTS) {
                throw Problem.invalid("'projects' may name at most %d.".formatted(MOST_PROJECTS));
            }
            projects = requireNonNullElse(projects, List.<String>of()).stream()
                    .map(Projects::checkName)
                    .distinct()
                    .toList();
        }
    }

    /** A person, and the link with which they join. This is the only time that the link is seen. */
    public record Invitation(Person person, String url) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final AuditLog audit;
    private final PublicAddress address;

    People(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, AuditLog audit, PublicAddress address) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.audit = audit;
        this.address = address;
    }

    public Invitation invite(Caller caller, String typedEmail, Access access) {
        caller.require(Permission.ADMINISTER);
        String email = spell(Input.text("email", typedEmail, 254));
        if (!email.matches("[^@\\s]+@[^@\\s]+")) {
            throw Problem.invalid("'email' must read like name@example.com.");
        }
        return tenancy.get(caller.tenant(), () -> {
            Person added = Sql.of(
                            "insert into people (email, role, projects) values (?, ?, ?) on conflict do nothing returning *",
                            email,
                            access.role(),
                            access.projects())
                    .on(jdbc)
                    .query(Person.ROWS)
                    .optional()
                    .orElseThrow(() -> new Problem(
                            ProblemType.CONFLICT, email + " is here already. Make them a new link instead."));
            return inviteAgain(caller, added.id());
        });
    }

    /** A new link in place of the last, which is also how a forgotten password is replaced. */
    public Invitation inviteAgain(Caller caller, UUID id) {
        caller.require(Permission.ADMINISTER);
        Ticket ticket = Ticket.issue(caller.tenant(), secrets);
        Person person = change(
                caller,
                id,
                "person.invited",
                Sql.of(
                        "update people set invitation_hash = ?, invitation_expires_at = ?",
                        ticket.hash(),
                        Instant.now().plus(INVITATION_LIFE)));
        return new Invitation(person, address.of("/invitations/" + ticket.text()));
    }

    public Page<Person> list(Caller caller, Paging paging) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from people where true")
                .andIfGiven("email > ?", paging.after())
                .page(jdbc, Person.ROWS, paging, "email", Person::email));
    }

    /** Holds from their next request on. */
    public Person setAccess(Caller caller, UUID id, Access access) {
        requireAdminOfAnother(caller, id);
        return change(
                caller,
                id,
                "person.changed",
                Sql.of("update people set role = ?, projects = ?", access.role(), access.projects()));
    }

    /** Their sessions go with them. */
    public void remove(Caller caller, UUID id) {
        requireAdminOfAnother(caller, id);
        change(caller, id, "person.removed", Sql.of("delete from people"));
    }

    static String spell(String email) {
        return email.strip().toLowerCase(Locale.ROOT);
    }

    private Person change(Caller caller, UUID id, String action, Sql statement) {
        return tenancy.get(caller.tenant(), () -> {
            Person person = statement
                    .then("where id = ? returning *", id)
                    .on(jdbc)
                    .query(Person.ROWS)
                    .optional()
                    .orElseThrow(() -> Problem.notFound("person", id));
            String limit = person.projects().isEmpty() ? "" : " in " + String.join(", ", person.projects());
            audit.record(caller, action, id, person.email() + ", " + Words.of(person.role()) + limit);
            return person;
        });
    }

    private static void requireAdminOfAnother(Caller caller, UUID id) {
        caller.require(Permission.ADMINISTER);
        if (caller.id().equals(id)) {
            throw new Problem(ProblemType.CONFLICT, "You would lock yourself out. Ask another admin to do this.");
        }
    }
}
