package dev.fixproof.api.project;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** A tenant's projects. */
@Service
public class Projects {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}._-]{0,99}");
    private static final RowMapper<Project> ROWS = Rows.of(Project.class);

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    Projects(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    public static String checkName(@Nullable String name) {
        if (name == null || !NAME.matcher(name).matches()) {
            throw Problem.invalid(
                    "A project's name is up to 100 letters, digits, '.', '_' and '-', and starts with neither '.' nor '-'.");
        }
        return name;
    }

    public Project get(Caller caller, String name) {
        caller.require(Permission.READ_FINDINGS, name);
        return tenancy.get(caller.tenant(), () -> find(name)).orElseThrow(() -> Problem.notFound("project", name));
    }

    public Page<Project> list(Caller caller, Paging paging) {
        caller.require(Permission.READ_FINDINGS);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from projects where true")
                .andIfGiven("name = any(?)", caller.projects())
                .andIfGiven("name > ?", paging.after())
                .page(jdbc, ROWS, paging, "name", Project::name));
    }

    /** Creates the project if it is new. Like what follows, it checks no permission, and needs a transaction. */
    public void ensure(String name) {
        Sql.of("insert into projects (name) values (?) on conflict do nothing", checkName(name))
                .on(jdbc)
                .update();
    }

    public Optional<Project> find(String name) {
        return Sql.of("select * from projects where name = ?", name)
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    /** Returns whether that changed it. */
    public boolean setSource(String name, String digest) {
        ensure(name);
        return Sql.of(
                                "update projects set source_digest = ? where name = ? and source_digest is distinct from ?",
                                digest,
                                name,
                                digest)
                        .on(jdbc)
                        .update()
                > 0;
    }
}
