package dev.fixproof.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.Route;
import dev.fixproof.api.testing.TestService;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OperationsTest {
    private final Client anonymous = TestService.anonymous();

    @Test
    void probesAreOpenAndSayNothingElse() {
        assertThat(anonymous.get("//actuator/health/readiness").expect(200).body())
                .isEqualTo("{\"status\":\"UP\"}");
        assertThat(anonymous.get("//actuator/health/liveness").expect(200).body())
                .isEqualTo("{\"status\":\"UP\"}");
    }

    @Test
    void metersAreTheOperatorsAndNameNoTenant() {
        Client admin = TestService.newTenant();
        admin.post(
                        Greeter.finding(admin) + "/patches?wait=60",
                        Map.of("patch", Greeter.UNAPPLIABLE, "usage", Map.of("model", "own-model", "costUsd", 1)))
                .expect(200);

        anonymous.get("//actuator/prometheus").problem(401, "unauthenticated");
        admin.get("//actuator/prometheus").problem(403, "forbidden");
        assertThat(TestService.operator()
                        .get("//actuator/prometheus")
                        .expect(200)
                        .body())
                .contains(
                        "fixproof_proofs_total{outcome=\"not-verified\"}",
                        "fixproof_proof_duration_seconds_bucket",
                        "fixproof_queue_age_seconds{lane=\"sandbox\"}",
                        "fixproof_pool_hits_total",
                        "fixproof_tokens_total",
                        "fixproof_cost_usd_total")
                .doesNotContain(admin.caller().tenant().toString(), "own-model", "/shop");
    }

    @Test
    void theOpenApiDocumentDescribesEveryRouteInOurSpelling() {
        Reply document = anonymous.get("/openapi.json").expect(200);

        JsonNode paths = document.json().get("paths");
        assertThat(Route.all())
                .filteredOn(route -> route.pattern().startsWith("/api/v1/"))
                .allMatch(route -> paths.path(route.pattern())
                        .path(route.method().toLowerCase(Locale.ROOT))
                        .has("summary"));
        assertThat(document.body())
                .contains("\"insufficient-evidence\"", "\"example\":\"CWE-89\"", "Idempotency-Key")
                .doesNotContain("NOT_VERIFIED", "\"name\":\"caller\"", "\"name\":\"once\"");
        assertThat(paths.get("/api/v1/findings/{id}/kit").get("put").has("requestBody"))
                .isTrue();

        String page = anonymous
                .get("//api/docs")
                .expect(302)
                .response()
                .headers()
                .firstValue("Location")
                .orElseThrow();
        assertThat(anonymous.get("/" + URI.create(page).getPath()).expect(200).body())
                .contains("swagger-ui");
    }
}
