package dev.fixproof.api.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokenTest {
    private final Client admin = TestService.newTenant();

    @Test
    void aTokenIsShownOnceAndWorksUntilRevoked() {
        Client keyed = admin.with("Idempotency-Key", "k");
        Reply issued =
                keyed.post("/tokens", Map.of("name", "ci", "role", "engineer")).expect(201);
        Client ci = admin.as(issued.text("token"));
        String secret = ci.token().substring(37);

        assertThat(ci.get("/me").text("role")).isEqualTo("engineer");
        assertThat(keyed.post("/tokens", Map.of("name", "ci", "role", "engineer"))
                        .body())
                .contains(issued.id())
                .doesNotContain(secret);
        assertThat(admin.get("/tokens").body()).contains(issued.id()).doesNotContain(secret);
        assertThat(TestService.superuser()
                        .sql("select t::text from tokens t union all select k::text from idempotency_keys k")
                        .query(String.class)
                        .list())
                .noneMatch(row -> row.contains(secret));

        admin.delete("/tokens/" + issued.id()).expect(204);

        ci.get("/me").problem(401, "unauthenticated");
        assertThat(admin.get("/audit?subject=" + issued.id()).each("action"))
                .containsExactly("token.revoked", "token.issued");
    }

    @Test
    void aMisspeltLimitGrantsNothing() {
        Client owner = TestService.newTenant();

        assertThat(owner.post("/tokens", Map.of("name", "bot", "role", "fixer", "project", "shop"))
                        .problem(400, "invalid-input"))
                .contains("'project'");
        owner.post("/people", Map.of("email", "ada@example.com", "role", "viewer", "project", "shop"))
                .problem(400, "invalid-input");
        assertThat(owner.get("/tokens").each("name")).containsExactly("admin");
    }

    @Test
    void aTokenExpires() {
        Reply issued = admin.post(
                "/tokens",
                Map.of(
                        "name",
                        "brief",
                        "role",
                        "viewer",
                        "expiresAt",
                        Instant.now().plusSeconds(3600)));
        admin.as(issued.text("token")).get("/me").expect(200);

        TestService.superuser()
                .sql("update tokens set expires_at = now() where id = ?::uuid")
                .param(issued.id())
                .update();

        admin.as(issued.text("token")).get("/me").expect(401);
        admin.post("/tokens", Map.of("name", "late", "role", "viewer", "expiresAt", Instant.EPOCH))
                .expect(400);
    }

    @Test
    void noTenantCanMakeAnOperatorOrMoveATokenToAnotherTenant() {
        admin.post("/tokens", Map.of("name", "root", "role", "operator")).problem(400, "invalid-input");

        admin.as(TestService.newTenant().token().substring(0, 37)
                        + admin.token().substring(37))
                .get("/me")
                .expect(401);
    }

    @Test
    void theRequestRateIsCappedForOneTenantAlone() {
        admin.capped(Map.of("requestsPerMinute", 1));
        admin.get("/me").expect(200);

        Reply refused = admin.get("/me");

        assertThat(refused.problem(429, "rate-limited")).contains("requestsPerMinute");
        assertThat(refused.response().headers().firstValue("Retry-After")).isPresent();
        TestService.newTenant().get("/me").expect(200);
        TestService.operator()
                .put("/tenants/" + admin.caller().tenant() + "/quotas", Map.of("speed", 1))
                .problem(400, "invalid-input");
    }
}
