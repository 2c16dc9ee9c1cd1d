package dev.fixproof.api.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.signing.StandardWebhooks;
import dev.fixproof.api.standin.Eventually;
import dev.fixproof.api.standin.LocalServer;
import dev.fixproof.api.standin.LocalServer.Asked;
import dev.fixproof.api.standin.LocalServer.Said;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.Specimen;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.verdict.Verdicts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventsTest {
    private final Client admin = TestService.newTenant();
    private final Queue<Said> answers = new ConcurrentLinkedQueue<>();
    private final LocalServer receiver = new LocalServer(asked -> requireNonNullElse(answers.poll(), Said.of(204, "")));

    /** For the walk over every route. It asks only for events of another project, so nothing is ever sent. */
    static class ASubscription implements Specimen {
        @Override
        public String segment() {
            return "subscriptions";
        }

        @Override
        public String create(Client admin, String findingPath) {
            try (LocalServer unused = new LocalServer(asked -> Said.of(204, ""))) {
                return admin.post("/subscriptions", Map.of("url", unused.url(), "projects", List.of("none")))
                        .id();
            }
        }
    }

    static class ADelivery implements Specimen {
        @Override
        public String segment() {
            return "deliveries";
        }

        @Override
        public String create(Client admin, String findingPath) {
            try (LocalServer receiver = new LocalServer(asked -> Said.of(204, ""))) {
                String subscription = "/subscriptions/"
                        + admin.post("/subscriptions", Map.of("url", receiver.url(), "projects", List.of("none")))
                                .id();
                admin.post(subscription + "/ping", null).expect(202);
                return settled(admin, subscription, 1).text("items/0/id");
            }
        }
    }

    @AfterEach
    void stop() {
        receiver.close();
    }

    private static Reply settled(Client admin, String subscription, int count) {
        Eventually.holds(() -> admin.get(subscription + "/deliveries").each("status").stream()
                        .filter(status -> !status.equals("pending"))
                        .count()
                == count);
        return admin.get(subscription + "/deliveries");
    }

    private String subscribe() {
        return "/subscriptions/"
                + admin.post("/subscriptions", Map.of("url", receiver.url())).id();
    }

    private static boolean signedWith(String secret, Asked event) {
        Map<String, String> headers = event.headers();
        return StandardWebhooks.matches(
                secret,
                headers.get("webhook-id"),
                headers.get("webhook-timestamp"),
                event.body().getBytes(UTF_8),
                headers.get("webhook-signature"));
    }

    @Test
    void aProofAndItsVerdictArriveSignedAndHoldNothingHeldOut() {
        Reply made = admin.post("/subscriptions", Map.of("url", receiver.url()));
        String other = "/subscriptions/"
                + admin.post("/subscriptions", Map.of("url", receiver.url(), "projects", List.of("elsewhere")))
                        .id();
        String finding = Greeter.finding(admin);

        Greeter.prove(admin, finding, Greeter.BAD);
        admin.put(finding + "/verdict", Map.of("decision", "accepted-risk", "reason", "only substitution still works"))
                .expect(200);

        assertThat(settled(admin, "/subscriptions/" + made.id(), 2).each("type"))
                .containsExactly("verdict.changed", "verification.ended");
        assertThat(receiver.asked()).allMatch(event -> signedWith(made.text("secret"), event));
        assertThat(receiver.asked().toString())
                .contains("attack-succeeded", "accepted-risk")
                .doesNotContain("substitution", "secret.txt");
        assertThat(admin.get(other + "/deliveries").each("id")).isEmpty();
        assertThat(admin.get("/subscriptions").body()
                        + TestService.superuser()
                                .sql("select * from subscriptions")
                                .query()
                                .listOfRows())
                .doesNotContain(made.text("secret"));
    }

    @Test
    void anEventOfATransactionThatRollsBackIsNeverSent() {
        String subscription = subscribe();
        UUID finding = UUID.fromString(admin.get(Greeter.bareFinding(admin)).id());

        assertThatThrownBy(
                        () -> TestService.bean(Tenancy.class).run(admin.caller().tenant(), () -> {
                            TestService.bean(Verdicts.class)
                                    .decide(admin.caller(), finding, Finding.Decision.FIXABLE, "It is.");
                            throw new IllegalStateException("rolled back");
                        }))
                .hasMessage("rolled back");

        assertThat(admin.get(subscription + "/deliveries").each("id")).isEmpty();
    }

    @Test
    void retriesUnderOneIdThenGivesUpAndCanBeSentAgain() {
        answers.addAll(List.of(Said.of(500, ""), Said.of(302, ""), Said.of(429, "")));
        String subscription = subscribe();
        String id = admin.post(subscription + "/ping", null).id();

        Reply failed = settled(admin, subscription, 1);
        assertThat(List.of(
                        failed.text("items/0/status"),
                        failed.text("items/0/tries"),
                        failed.text("items/0/responseStatus")))
                .containsExactly("failed", "3", "429");

        admin.post(subscription + "/deliveries/" + id + "/redeliver", null).expect(202);
        assertThat(settled(admin, subscription, 1).each("status")).containsExactly("delivered");
        assertThat(receiver.asked())
                .hasSize(4)
                .allMatch(event -> event.headers().get("webhook-id").equals(id));
    }

    @Test
    void waitsAsLongAsTheReceiverAsks() {
        answers.add(new Said(503, "", Map.of("Retry-After", "3600")));
        String subscription = subscribe();
        admin.post(subscription + "/ping", null).expect(202);

        Eventually.holds(() ->
                admin.get(subscription + "/deliveries").text("items/0/tries").equals("1"));
        assertThat(Instant.parse(admin.get(subscription + "/deliveries").text("items/0/nextTryAt")))
                .isAfter(Instant.now().plusSeconds(3000));
    }

    @Test
    void goneDisablesTheSubscription() {
        answers.add(Said.of(410, ""));
        String subscription = subscribe();
        admin.post(subscription + "/ping", null).expect(202);

        assertThat(settled(admin, subscription, 1).each("status")).containsExactly("failed");
        assertThat(admin.get(subscription).text("enabled")).isEqualTo("false");
    }

    @Test
    void afterARotationBothSecretsSign() {
        Reply made = admin.post("/subscriptions", Map.of("url", receiver.url()));
        String subscription = "/subscriptions/" + made.id();
        String fresh = admin.post(subscription + "/rotate", null).expect(200).text("secret");
        admin.post(subscription + "/ping", null).expect(202);
        settled(admin, subscription, 1);

        assertThat(List.of(fresh, made.text("secret")))
                .doesNotHaveDuplicates()
                .allMatch(secret -> signedWith(secret, receiver.asked().get(0)));
    }

    @Test
    void aLoopbackAddressThatIsNotAllowedIsRefusedAndLogged() {
        try (LocalServer unlisted = new LocalServer("127.0.0.2", asked -> Said.of(204, ""))) {
            String subscription = "/subscriptions/"
                    + admin.post("/subscriptions", Map.of("url", unlisted.url()))
                            .id();
            admin.post(subscription + "/ping", null).expect(202);

            assertThat(settled(admin, subscription, 1).text("items/0/problem")).contains("private or loopback");
            assertThat(unlisted.asked()).isEmpty();
        }
    }

    @Test
    void anUnknownEventIsRefusedByName() {
        assertThat(admin.post("/subscriptions", Map.of("url", receiver.url(), "events", List.of("verdict")))
                        .problem(400, "invalid-input"))
                .contains("verdict.changed");
    }
}
