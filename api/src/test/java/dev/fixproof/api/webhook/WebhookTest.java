package dev.fixproof.api.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.report.Sarif;
import dev.fixproof.api.signing.StandardWebhooks;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays each vendor, with payloads and signatures written from its documentation. */
class WebhookTest {
    private static final String REPORT = Sarif.of("Lint", Sarif.result(3, "run(q)"));

    private final Client admin = TestService.newTenant();

    private record Sender(Vendor vendor, String id, String path, String secret) {
        Sender withSecret(String other) {
            return new Sender(vendor, id, path, other);
        }

        Client signing(String body, String deliveryId, Instant at) {
            Client client = TestService.anonymous();
            String hex = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(body);
            return switch (vendor) {
                case STANDARD, GITLAB ->
                    client.with("webhook-id", deliveryId)
                            .with("webhook-timestamp", Long.toString(at.getEpochSecond()))
                            .with(
                                    "webhook-signature",
                                    "v1,AAAA "
                                            + StandardWebhooks.sign(
                                                    secret, deliveryId, at.getEpochSecond(), body.getBytes(UTF_8)));
                case GITHUB ->
                    client.with("X-Hub-Signature-256", "sha256=" + hex).with("X-GitHub-Delivery", deliveryId);
                case SNYK -> client.with("X-Hub-Signature", "sha256=" + hex);
                case SEMGREP -> client.with("X-Semgrep-Signature-256", hex);
            };
        }

        Client signing(String body) {
            return signing(body, UUID.randomUUID().toString(), Instant.now());
        }

        Reply send(String body) {
            return signing(body).post(path, body);
        }
    }

    private Sender sender(Vendor vendor) {
        Reply made = admin.post("/webhooks", Map.of("vendor", vendor, "project", "shop"))
                .expect(201);
        return new Sender(vendor, made.id(), "/" + made.text("path"), made.text("secret"));
    }

    private static String gitHub(String action, String state, int hour) {
        return """
                {"action": "%s", "repository": {"id": 7}, "alert": {"number": 3, "state": "%s",
                 "updated_at": "2026-05-01T%d:00:00Z", "rule": {"id": "js/xss"}}}""".formatted(action, state, hour);
    }

    private static String oneFinding(Vendor vendor) {
        return switch (vendor) {
            case STANDARD -> "{\"type\": \"scan.completed\", \"data\": " + REPORT + "}";
            case GITHUB -> gitHub("created", "open", 10);
            case SNYK -> "{\"project\": {\"id\": \"p\"}, \"newIssues\": [{\"id\": \"SNYK-1\", \"pkgName\": \"a\"}]}";
            case SEMGREP -> "[{\"semgrep_finding\": {\"id\": \"a1\", \"check_id\": \"sql\"}}]";
            case GITLAB -> """
                    {"object_kind": "vulnerability", "object_attributes":
                     {"state": "detected", "title": "XSS", "url": "https://example.com/vulnerabilities/1"}}""";
        };
    }

    private List<String> states() {
        return admin.get("/findings?project=shop").each("state");
    }

    private List<String> log(Sender sender, String field) {
        return admin.get("/webhooks/" + sender.id() + "/deliveries").each(field);
    }

    @ParameterizedTest
    @EnumSource
    void aSignedDeliveryIsStoredOnceHoweverOftenItComes(Vendor vendor) {
        Sender sender = sender(vendor);
        String body = oneFinding(vendor);
        Client signed = sender.signing(body);

        List<CompletableFuture<Reply>> sent = IntStream.range(0, 3)
                .mapToObj(i -> signed.sendAsync("POST", sender.path(), body))
                .toList();

        assertThat(sent)
                .map(reply -> reply.join().expect(200).text("status"))
                .containsExactlyInAnyOrder("stored", "duplicate", "duplicate");
        assertThat(states()).containsExactly("open");
    }

    @ParameterizedTest
    @EnumSource
    void aDeliveryThatIsUnsignedAlteredOrSignedByAnotherIsRefusedAndLogged(Vendor vendor) {
        Sender sender = sender(vendor);
        String body = oneFinding(vendor);

        TestService.anonymous().post(sender.path(), body).problem(401, "unauthenticated");
        sender.signing("{}").post(sender.path(), body).problem(401, "unauthenticated");
        sender.withSecret(StandardWebhooks.newSecret()).send(body).problem(401, "unauthenticated");

        assertThat(states()).isEmpty();
        assertThat(log(sender, "status")).containsExactly("refused", "refused", "refused");
        assertThat(log(sender, "detail").get(0)).contains("signature does not match");
        assertThat(log(sender, "detail").get(2)).contains("header");
    }

    @ParameterizedTest
    @EnumSource
    void aPingIsAcknowledged(Vendor vendor) {
        assertThat(sender(vendor).send("{\"type\": \"ping\"}").expect(200).text("status"))
                .isEqualTo("ignored");
    }

    @Test
    void neitherAReplayUnderANewIdNorALateEventReopensAFixedAlert() {
        Sender gitHub = sender(Vendor.GITHUB);
        gitHub.send(gitHub("created", "open", 10)).expect(200);
        assertThat(gitHub.send(gitHub("fixed", "fixed", 12)).text("detail")).isEqualTo("1 found, 0 opened, 1 closed.");

        assertThat(gitHub.send(gitHub("created", "open", 10)).text("status")).isEqualTo("duplicate");
        gitHub.send(gitHub("appeared_in_branch", "open", 11)).expect(200);
        assertThat(states()).containsExactly("closed");

        gitHub.send(gitHub("reopened", "open", 13)).expect(200);
        assertThat(states()).containsExactly("open");
    }

    @Test
    void theSameReportUnderANewSignedIdIsANewScanAndAnOldOneIsRefused() {
        Sender scanner = sender(Vendor.STANDARD);
        scanner.send(REPORT).expect(200);
        scanner.send(Sarif.of("Lint")).expect(200);

        Reply stale =
                scanner.signing(REPORT, "old", Instant.now().minusSeconds(400)).post(scanner.path(), REPORT);
        assertThat(stale.problem(401, "unauthenticated")).contains("within 5 minutes");
        assertThat(states()).containsExactly("closed");

        scanner.send(REPORT).expect(200);
        assertThat(states()).containsExactly("open");
    }

    @Test
    void aBadReportIsLoggedWithItsPlaceAndMayBeSentAgainMended() {
        Sender scanner = sender(Vendor.STANDARD);
        String bad = Sarif.of("Lint", "{}");

        scanner.signing(bad, "one", Instant.now()).post(scanner.path(), bad).problem(422, "invalid-report");
        scanner.signing(REPORT, "one", Instant.now())
                .post(scanner.path(), REPORT)
                .expect(200);

        assertThat(log(scanner, "status")).containsExactly("stored", "refused");
        assertThat(log(scanner, "detail").get(1)).contains("/runs/0/results/0");
        assertThat(log(scanner, "deliveryId")).containsOnly("one");
    }

    @Test
    void gitHubMaySendAForm() {
        Sender gitHub = sender(Vendor.GITHUB);
        String form = "payload=" + URLEncoder.encode(oneFinding(Vendor.GITHUB), UTF_8);

        gitHub.signing(form)
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post(gitHub.path(), form)
                .expect(200);

        assertThat(states()).containsExactly("open");
    }

    @Test
    void gitLabMaySendItsOlderPlainToken() {
        Sender gitLab = sender(Vendor.GITLAB);
        String body = oneFinding(Vendor.GITLAB);

        TestService.anonymous()
                .with("X-Gitlab-Token", "wrong")
                .post(gitLab.path(), body)
                .expect(401);
        TestService.anonymous()
                .with("X-Gitlab-Token", gitLab.secret())
                .post(gitLab.path(), body)
                .expect(200);

        assertThat(states()).containsExactly("open");
    }

    @Test
    void semgrepMaySignItsJsonWithoutTheSpacesAndRespacingIsAReplay() {
        Sender semgrep = sender(Vendor.SEMGREP);
        Client signed =
                semgrep.signing("[{\"semgrep_finding\":{\"id\":\"a1\",\"check_id\":\"caf\\u00e9\",\"n\":1.0}}]");
        String sent = "[{\"semgrep_finding\": {\"id\": \"a1\", \"check_id\": \"café\", \"n\": 1.0}}]";

        assertThat(signed.post(semgrep.path(), sent).text("status")).isEqualTo("stored");
        assertThat(signed.post(semgrep.path(), " " + sent).text("status")).isEqualTo("duplicate");
    }

    @Test
    void anOldSecretWorksOnlyForItsGrace() {
        Sender first = sender(Vendor.SNYK);
        String rotate = "/webhooks/" + first.id() + "/rotate";

        Sender second = first.withSecret(admin.post(rotate, null).expect(200).text("secret"));
        first.send("{}").expect(200);
        second.send("{}").expect(200);

        Sender third =
                first.withSecret(admin.post(rotate, Map.of("graceSeconds", 0)).text("secret"));
        first.send("{}").expect(401);
        second.send("{}").expect(401);
        third.send("{}").expect(200);
    }

    @Test
    void aSecretIsShownOnceAndStoredEncrypted() {
        Map<String, String> request =
                Map.of("vendor", "github", "project", "shop", "secret", "a secret of my own choosing");
        Client retrying = admin.with("Idempotency-Key", "one");
        String id = retrying.post("/webhooks", request).id();

        String stored = TestService.superuser()
                .sql(
                        "select w::text || k::text from webhooks w join idempotency_keys k using (tenant_id) where w.id = ?::uuid")
                .param(id)
                .query(String.class)
                .single();

        assertThat(List.of(
                        stored,
                        retrying.post("/webhooks", request).body(),
                        admin.get("/webhooks").body(),
                        admin.get("/audit").body()))
                .allSatisfy(text -> assertThat(text).contains(id).doesNotContain("own choosing"));
    }

    @Test
    void aWebhookIsItsTenantsAloneAndEndsWhenDeleted() {
        Sender sender = sender(Vendor.SNYK);
        Client stranger = TestService.newTenant();
        String elsewhere = "/hooks/" + stranger.caller().tenant() + "/" + sender.id();

        stranger.get("/webhooks/" + sender.id() + "/deliveries").problem(404, "not-found");
        stranger.post("/webhooks/" + sender.id() + "/rotate", null).problem(404, "not-found");
        stranger.delete("/webhooks/" + sender.id()).problem(404, "not-found");
        sender.signing("{}").post(elsewhere, "{}").problem(404, "not-found");

        admin.delete("/webhooks/" + sender.id()).expect(204);
        sender.send("{}").problem(404, "not-found");
    }

    @Test
    void refusalsAreBoundedAndPushOutNoStoredDelivery() {
        Sender sender = sender(Vendor.SNYK);
        sender.send(oneFinding(Vendor.SNYK)).expect(200);
        TestService.superuser()
                .sql("""
                        insert into webhook_deliveries (tenant_id, webhook_id, status, detail)
                        select ?, ?::uuid, 'refused', '' from generate_series(1, 250)""")
                .params(admin.caller().tenant(), sender.id())
                .update();

        TestService.anonymous().post(sender.path(), "{}").expect(401);

        assertThat(admin.get("/webhooks/" + sender.id() + "/deliveries?limit=500")
                        .each("status"))
                .hasSize(201)
                .endsWith("stored");
    }
}
