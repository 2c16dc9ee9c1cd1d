package dev.fixproof.api.database;

import dev.fixproof.api.problem.Misconfiguration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Confirms at start-up that row-level policies bind the service. */
final class RowSecurity {
    /** The only tables without a policy. None holds a tenant's data: the queues hold ids, and tenants is the operator's. */
    static final List<String> EXEMPT = List.of("flyway_schema_history", "tenants", "general_jobs", "sandbox_jobs");

    private RowSecurity() {}

    static void refuseUnboundRole(JdbcClient jdbc) {
        if (jdbc.sql("select rolsuper or rolbypassrls from pg_roles where rolname = current_user")
                .query(Boolean.class)
                .single()) {
            throw new Misconfiguration(
                    "The database role is a superuser or has BYPASSRLS, so nothing would keep tenants apart.",
                    "Give that role as FIXPROOF_DATABASE_OWNER_USER and FIXPROOF_DATABASE_OWNER_PASSWORD, and name an ordinary one, which is created if it is missing, in FIXPROOF_DATABASE_USER and FIXPROOF_DATABASE_PASSWORD.");
        }
    }

    static void confirm(JdbcClient jdbc) {
        refuseUnboundRole(jdbc);
        List<@Nullable String> open =
                jdbc.sql("""
                        select relname from pg_class
                        where relnamespace = current_schema()::regnamespace and relkind in ('r', 'p')
                          and relname not in (:exempt) and not row_security_active(oid)""").param("exempt", EXEMPT).query(String.class).list();
        if (!open.isEmpty()) {
            throw new Misconfiguration(
                    "Row-level security does not bind the service on these tables: %s.".formatted(open),
                    "Give Fixproof a schema of its own, and leave row-level security enabled and forced on its tables.");
        }
    }
}
