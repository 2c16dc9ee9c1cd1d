package dev.fixproof.api.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.TestService;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class RetentionTest {
    private final Client admin = TestService.newTenant();

    @Test
    void forgetsOldEvidenceAndUnusedArchivesAndKeepsTheRest() {
        UUID tenant = admin.caller().tenant();
        String finding = Greeter.finding(admin);
        String verification =
                "/verifications/" + Greeter.prove(admin, finding, Greeter.GOOD).id();
        admin.put("/projects/shop/source", Greeter.tree("a", "replaced")).expect(200);
        String current =
                admin.put("/projects/shop/source", Greeter.tree("a", "current")).text("digest");

        TestService.bean(Retention.class).tidy(tenant);
        assertThat(admin.get(verification).text("proof/evidence")).isNotNull();
        long used = Long.parseLong(admin.get("/quotas").text("storageUsedBytes"));

        JdbcClient database = TestService.superuser();
        database.sql("update verifications set ended_at = now() - interval '91 days' where tenant_id = ?")
                .param(tenant)
                .update();
        database.sql("update blobs set stored_at = now() - interval '91 days' where tenant_id = ?")
                .param(tenant)
                .update();
        TestService.bean(Retention.class).tidy(tenant);

        assertThat(admin.get(verification).text("proof/evidence")).isNull();
        assertThat(admin.get(verification).text("proof/outcome")).isEqualTo("verified");
        assertThat(database.sql("select digest from blobs where tenant_id = ?")
                        .param(tenant)
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrder(current, Greeter.SOURCE.digest(), Greeter.KIT.digest());
        assertThat(Long.parseLong(admin.get("/quotas").text("storageUsedBytes")))
                .isLessThan(used);
    }
}
