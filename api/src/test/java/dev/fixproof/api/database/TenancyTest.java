package dev.fixproof.api.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Postgres;
import dev.fixproof.api.testing.TestService;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

class TenancyTest {
    private static final String OURS = "c.relnamespace = 'public'::regnamespace";

    private final JdbcClient catalog = TestService.superuser();
    private final JdbcClient application = TestService.bean(JdbcClient.class);
    private final Tenancy tenancy = TestService.bean(Tenancy.class);

    @Test
    void everyTableIsBehindAForcedPolicyOrOnTheExemptList() {
        assertThat(names("""
                        select relname from pg_class c where %s and relkind in ('r', 'p', 'm', 'f')
                          and not (relrowsecurity and relforcerowsecurity and exists (select from pg_policy where polrelid = c.oid))""")).containsExactlyInAnyOrderElementsOf(RowSecurity.EXEMPT);
        assertThat(names("""
                        select distinct pg_get_expr(coalesce(polqual, polwithcheck), polrelid)
                        from pg_policy join pg_class c on c.oid = polrelid where %s""")).containsExactly("(tenant_id = current_tenant())");
    }

    @Test
    void everyKeyOfATenantTableHoldsTheTenant() {
        assertThat(names("""
                        select indexrelid::regclass::text from pg_index join pg_class c on c.oid = indrelid
                        join pg_attribute a on a.attrelid = c.oid and a.attname = 'tenant_id'
                        where %1$s and relrowsecurity and indisunique and not a.attnum = any(indkey)
                        union select conname from pg_constraint join pg_class c on c.oid = conrelid
                        join pg_attribute a on a.attrelid = c.oid and a.attname = 'tenant_id'
                        where %1$s and relrowsecurity and contype = 'f' and not a.attnum = any(conkey)""")).isEmpty();
    }

    @Test
    void theApplicationOwnsNothingAndViewsDoNotLendItTheOwnersSight() {
        assertThat(names("select relname from pg_class c where %s and relowner = 'application'::regrole"))
                .isEmpty();
        assertThat(
                        names(
                                "select relname from pg_class c where %s and relkind = 'v' and not coalesce('security_invoker=true' = any(reloptions), false)"))
                .isEmpty();
    }

    @Test
    void aQueryWithNoConditionSeesOneTenantAndOutsideATransactionNone() {
        Client owner = TestService.newTenant();
        Greeter.bareFinding(owner);
        UUID tenant = owner.caller().tenant();
        UUID other = TestService.newTenant().caller().tenant();
        Supplier<Long> findings = () -> application
                .sql("select count(*) from findings")
                .query(Long.class)
                .single();

        assertThat(tenancy.get(tenant, findings)).isOne();
        assertThat(findings.get()).isZero();
        assertThat(tenancy.get(other, findings)).isZero();
        assertThatThrownBy(() -> tenancy.run(
                        other, () -> Sql.of("insert into projects (tenant_id, name) values (?, 'x')", tenant)
                                .on(application)
                                .update()))
                .rootCause()
                .hasMessageContaining("row-level security");
        assertThatThrownBy(() -> tenancy.run(tenant, () -> tenancy.get(other, findings)))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void historyCanOnlyBeAddedTo() {
        UUID tenant = TestService.newTenant().caller().tenant();
        for (String change : List.of(
                "delete from audit_log",
                "update audit_log set actor = 'x'",
                "update attempts set cost_usd = 0",
                "delete from verdicts")) {
            assertThatThrownBy(() ->
                            tenancy.run(tenant, () -> application.sql(change).update()))
                    .isInstanceOf(DataAccessException.class)
                    .rootCause()
                    .hasMessageContaining("permission denied");
        }
    }

    @Test
    void deletingATenantLeavesNoRowOfIt() {
        Client admin = TestService.newTenant();
        UUID tenant = admin.caller().tenant();
        String finding = Greeter.finding(admin);
        Greeter.prove(admin.with("Idempotency-Key", "k"), finding, Greeter.UNAPPLIABLE);
        admin.post(finding + "/failures", Map.of("code", "c", "message", "m")).expect(201);
        Client bystander = TestService.newTenant();
        String kept = Greeter.bareFinding(bystander);

        TestService.operator().delete("/tenants/" + tenant).expect(204);

        admin.get(finding).expect(401);
        bystander.get(kept).expect(200);
        for (String table : names("select relname from pg_class c where %s and relrowsecurity")) {
            assertThat(catalog.sql("select count(*) from " + table + " where tenant_id = ?")
                            .param(tenant)
                            .query(Long.class)
                            .single())
                    .as(table)
                    .isZero();
        }
    }

    @Test
    void refusesARoleThatNoPolicyBinds() {
        DatabaseSettings superuser =
                new DatabaseSettings(Postgres.url("postgres"), "postgres", Postgres.PASSWORD, null, null, 1);

        assertThatThrownBy(() -> new Database().dataSource(superuser))
                .isInstanceOf(Misconfiguration.class)
                .hasMessageContaining("superuser");
    }

    @Test
    void oneOrdinaryRoleIsEnoughAndIsBoundToo() {
        catalog.sql("create role single login password 'p@ss+word'").update();
        catalog.sql("create database single owner single").update();
        String url = Postgres.url("single").replace("jdbc:postgresql://", "postgres://single:p%40ss+word@");

        try (var pool = new Database().dataSource(new DatabaseSettings(url, null, null, null, null, 1))) {
            JdbcClient jdbc = JdbcClient.create(pool);
            assertThat(jdbc.sql("select row_security_active('findings')")
                            .query(Boolean.class)
                            .single())
                    .isTrue();

            jdbc.sql("alter table findings no force row level security").update();
            assertThatThrownBy(() -> RowSecurity.confirm(jdbc)).hasMessageContaining("findings");
        }
    }

    private List<String> names(String query) {
        return catalog.sql(query.formatted(OURS)).query(String.class).list();
    }
}
