package dev.fixproof.api.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttemptTest {
    private final Client admin = TestService.newTenant();

    @Test
    void aRepeatedKeyStoresOneAttemptEvenAtOnce() {
        String finding = Greeter.finding(admin);
        Client keyed = admin.with("Idempotency-Key", "first");

        List<CompletableFuture<Reply>> replies = Stream.generate(() ->
                        keyed.sendAsync("POST", finding + "/patches?wait=60", Map.of("patch", Greeter.UNAPPLIABLE)))
                .limit(6)
                .toList();

        assertThat(replies.stream().map(reply -> reply.join().id()).distinct()).hasSize(1);
        assertThat(admin.get(finding + "/attempts").each("id")).hasSize(1);
        keyed.post(finding + "/patches", Map.of("patch", Greeter.GOOD)).problem(422, "idempotency-key-reused");
    }

    @Test
    void aForgottenKeyGivesNoTokenOfTheTenantThatItMade() {
        Client operator =
                TestService.operator().with("Idempotency-Key", UUID.randomUUID().toString());
        Reply first = operator.post("/tenants", Map.of("name", "first")).expect(201);
        TestService.superuser()
                .sql("delete from idempotency_keys where tenant_id = ?")
                .param(UUID.fromString(first.id()))
                .update();

        operator.post("/tenants", Map.of("name", "second")).problem(422, "idempotency-key-reused");

        assertThat(admin.as(first.text("token")).get("/tokens").each("id")).hasSize(1);
    }

    @Test
    void aRepeatedKeyGivesTheSameFindingFailureAndTenant() {
        Client keyed = admin.with("Idempotency-Key", "a");
        String finding = Greeter.bareFinding(keyed);
        assertThat(Greeter.bareFinding(keyed)).isEqualTo(finding);

        Supplier<String> fail = () -> admin.with("Idempotency-Key", "b")
                .post(finding + "/failures", Map.of("code", "c", "message", "m"))
                .body();
        assertThat(fail.get()).isEqualTo(fail.get());

        Client operator =
                TestService.operator().with("Idempotency-Key", UUID.randomUUID().toString());
        Reply created = operator.post("/tenants", Map.of("name", "once"));
        Reply repeated = operator.post("/tenants", Map.of("name", "once"));
        assertThat(repeated.id()).isEqualTo(created.id());
        assertThat(repeated.text("token")).isNull();
    }

    @Test
    void aPatchIsKeptByteForByte() {
        byte[] latin1 = {'-', (byte) 0xe9, 0, '\r', '\n'};
        String id = admin.post(
                        Greeter.finding(admin) + "/patches?wait=60",
                        Map.of("patchBase64", Base64.getEncoder().encodeToString(latin1)))
                .id();

        assertThat(admin.get("/verifications/" + id + "/patch").response().body())
                .isEqualTo(latin1);
    }

    @Test
    void saysWhatIsMissingOrWrong() {
        String patches = Greeter.bareFinding(admin) + "/patches";

        assertThat(admin.post(patches, Map.of("patch", "x")).problem(409, "conflict"))
                .contains("no source");
        assertThat(admin.post(patches, Map.of()).problem(400, "invalid-input")).contains("'patch' is required");
        assertThat(admin.post(patches, Map.of("patch", "x", "usage", Map.of("inputTokens", -1)))
                        .problem(400, "invalid-input"))
                .contains("usage.inputTokens");
        assertThat(admin.post(patches, Map.of("patch", "x", "usage", Map.of("costUsd", "dear")))
                        .problem(400, "invalid-input"))
                .contains("'usage.costUsd' must be a number");
        admin.post(patches, "{\"patch\": \"x\", \"usage\": {\"costUsd\": 1e-999999}}")
                .problem(400, "invalid-input");
        assertThat(admin.post(patches, "{\"patch\":").problem(400, "invalid-input"))
                .contains("not valid JSON");
        assertThat(admin.post(patches + "?wait=soon", Map.of("patch", "x")).problem(400, "invalid-input"))
                .contains("'wait'");
        admin.post(patches, Map.of("patch", "x".repeat(11 << 20))).problem(413, "too-large");
        admin.with("Content-Type", "application/xml").post(patches, "x").problem(415, "unsupported-media-type");
        admin.get("/findings/not-an-id").problem(404, "not-found");
        admin.get("/nowhere").problem(404, "not-found");
        admin.delete(patches).problem(405, "method-not-allowed");
    }
}
