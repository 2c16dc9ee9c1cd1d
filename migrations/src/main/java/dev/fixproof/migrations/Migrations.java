package dev.fixproof.migrations;

import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** The schema, and how it is brought up to date. */
public final class Migrations {
    private final Flyway flyway;

    /** The application role is granted the use of every table. */
    public Migrations(DataSource database, String applicationRole) {
        this.flyway = Flyway.configure()
                .dataSource(database)
                .locations("classpath:dev/fixproof/migrations/sql")
                .placeholders(Map.of("application_role", applicationRole.replace("'", "''")))
                .load();
    }

    public boolean arePending() {
        return flyway.info().pending().length > 0;
    }

    public void apply() {
        flyway.migrate();
    }
}
