package dev.fixproof.api.database;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.migrations.Migrations;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Readies the database, and connects to it only once the wall between tenants is seen to stand. */
@Configuration(proxyBeanMethods = false)
public class Database {
    private static final Logger log = LoggerFactory.getLogger(Database.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Connection failures, and "the database system is starting up". */
    private static final Pattern NOT_UP_YET = Pattern.compile("08...|57P03");

    @Bean
    HikariDataSource dataSource(DatabaseSettings settings) {
        migrate(settings);
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(settings.asApplication());
        pool.setPoolName("fixproof");
        pool.setMaximumPoolSize(settings.poolSize());
        pool.setMinimumIdle(Math.min(4, settings.poolSize()));
        pool.setConnectionTimeout(10_000);
        // Compiling a query takes longer than any of ours runs.
        pool.setConnectionInitSql("set jit = off");
        RowSecurity.confirm(JdbcClient.create(pool));
        return pool;
    }

    /** Applies what is pending: as the owner if one is configured, and otherwise as the application role. */
    public static void migrate(DatabaseSettings settings) {
        PGSimpleDataSource application = settings.asApplication();
        Optional<PGSimpleDataSource> owner = settings.asOwner();
        PGSimpleDataSource migrator = owner.orElse(application);
        awaitConnection(migrator);
        JdbcClient jdbc = JdbcClient.create(migrator);
        Migrations migrations = new Migrations(migrator, requireNonNull(application.getUser()));
        if (owner.isPresent()) {
            createRoleIfMissing(jdbc, application);
        } else {
            RowSecurity.refuseUnboundRole(jdbc);
            if (!migrations.arePending()) {
                return;
            }
            if (!jdbc.sql("select coalesce(has_schema_privilege(current_schema(), 'create'), false)")
                    .query(Boolean.class)
                    .single()) {
                throw new Misconfiguration(
                        "The schema is not up to date, and the role %s may not change it."
                                .formatted(application.getUser()),
                        "Set FIXPROOF_DATABASE_OWNER_USER and FIXPROOF_DATABASE_OWNER_PASSWORD, here or in a job with FIXPROOF_ROLE=migrate.");
            }
        }
        migrations.apply();
        log.info("The schema is up to date");
    }

    private static void createRoleIfMissing(JdbcClient owner, PGSimpleDataSource application) {
        Optional<String> creation = owner.sql("""
                        select format('create role %I login password %L', :name::text, :password::text)
                        where not exists (select from pg_roles where rolname = :name)""")
                .param("name", application.getUser())
                .param("password", application.getPassword())
                .query(String.class)
                .optional();
        try {
            creation.ifPresent(statement -> owner.sql(statement).update());
        } catch (DataAccessException refused) {
            // Not passed on as a cause: it quotes the statement, with the password.
            throw new Misconfiguration(
                    "The role %s does not exist, and the owner could not create it.".formatted(application.getUser()),
                    "Create it with LOGIN and a password, and no other attribute.");
        }
    }

    private static void awaitConnection(DataSource database) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                database.getConnection().close();
                return;
            } catch (SQLException e) {
                if (!NOT_UP_YET.matcher(String.valueOf(e.getSQLState())).matches()
                        || Instant.now().isAfter(deadline)) {
                    throw new Misconfiguration(
                            "Cannot connect to the database: " + e.getMessage(),
                            "Check FIXPROOF_DATABASE_URL, and the user and password.");
                }
            }
            try {
                Thread.sleep(200);
            } catch (InterruptedException e) {
                throw FixproofException.cancelled(e);
            }
        }
    }
}
