package dev.fixproof.api.person;

import static dev.fixproof.api.testing.Visitor.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Browser;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs a second replica, which alone knows the provider. */
class SingleSignOnTest {
    private static final Map<String, Object> ADA =
            Map.of("sub", "1", "email", "Ada@example.com", "email_verified", true);

    private static StandInProvider provider;
    private static ConfigurableApplicationContext replica;
    private static String replicaUrl;

    private final Client admin = TestService.newTenant();
    private final String tenant = admin.caller().tenant().toString();
    private final String invitation = admin.post("/people", Map.of("email", "ada@example.com", "role", "engineer"))
            .text("url")
            .replaceFirst(".*/", "");
    private final Visitor visitor = new Visitor().at(replicaUrl);

    @BeforeAll
    static void start() throws Exception {
        provider = new StandInProvider();
        replica = TestService.start(
                "--fixproof.role=web",
                "--fixproof.oidc.issuer=" + provider.issuer(),
                "--fixproof.oidc.name=Example ID",
                "--fixproof.oidc.client-id=" + StandInProvider.CLIENT,
                "--fixproof.oidc.client-secret=" + StandInProvider.SECRET);
        replicaUrl = "http://127.0.0.1:" + replica.getEnvironment().getProperty("local.server.port");
    }

    @AfterAll
    static void stop() {
        replica.close();
        provider.close();
    }

    @BeforeEach
    void vouchForAda() {
        provider.claims = ADA;
        provider.userInfo = Map.of();
        provider.signingKey = "ours";
    }

    @Test
    void aBrowserGetsThereAndBackUnderTheContentSecurityPolicy() {
        Browser browser = Browser.shared();
        browser.open(replicaUrl + "/sign-in?next=/account&tenant=" + tenant);
        browser.press("Continue with Example ID");
        browser.awaitText("Change your password");
        assertThat(browser.text()).contains("ada@example.com", "Engineer");
    }

    @Test
    void aSessionAndItsFormsWorkOnAnotherReplica() {
        roundTrip("tenant", tenant).expect(303);
        String csrf = visitor.csrf();
        assertThat(visitor.at(TestService.url()).page("/account").text()).contains("ada@example.com");
        visitor.post("/sign-out", csrf).expect(303);
        assertThat(visitor.at(replicaUrl).isSignedIn()).isFalse();
    }

    @Test
    void aTokenThatFailsAnyCheckIsRefused() {
        List<Map<String, Object>> faults = List.of(
                Map.of("iss", "https://example.com"),
                Map.of("aud", "another client"),
                Map.of("nonce", "replayed"),
                Map.of("exp", 1000),
                Map.of("email_verified", false),
                Map.of("email", "eve@example.com"));
        for (Map<String, Object> fault : faults) {
            Map<String, Object> claims = new HashMap<>(ADA);
            claims.putAll(fault);
            provider.claims = claims;
            assertThat(roundTrip("tenant", tenant).status()).as("%s", fault).isEqualTo(403);
        }
        provider.claims = ADA;
        for (String key : List.of("another", "none")) {
            provider.signingKey = key;
            roundTrip("tenant", tenant).expect(403);
        }
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void anAnswerCountsOnlyInTheBrowserAndTenantThatAsked() {
        String callback = callback("tenant", tenant);
        new Visitor().get(callback).expect(403);
        visitor.get(callback.replace("state=", "state=x")).expect(403);
        roundTrip("tenant", TestService.newTenant().caller().tenant().toString())
                .expect(403);
    }

    @Test
    void anAddressThatChangesHandsDoesNotTakeTheAccountWithIt() {
        roundTrip("tenant", tenant).expect(303);
        provider.claims = Map.of("sub", "2", "email", "ada@example.com", "email_verified", true);
        roundTrip("tenant", tenant).expect(403);
        provider.claims = Map.of("sub", "1", "email", "renamed@example.com");
        roundTrip("tenant", tenant).expect(303);
    }

    @Test
    void theAddressMayComeFromUserInfoOfTheSameSubject() {
        provider.claims = Map.of("sub", "2");
        provider.userInfo = ADA;
        roundTrip("tenant", tenant).expect(403);
        provider.claims = Map.of("sub", "1");
        roundTrip("tenant", tenant).expect(303);
    }

    @Test
    void anInvitationLetsInAnAccountWithNoVerifiedAddress() {
        provider.claims = Map.of("sub", "7");
        provider.userInfo = Map.of("sub", "7", "email", "unverified@example.com");
        roundTrip("invitation", invitation).expect(303);
        visitor.get("/invitations/" + invitation).expect(404);
        roundTrip("tenant", tenant).expect(303);
    }

    private Reply roundTrip(String field, String value) {
        return visitor.get(callback(field, value));
    }

    private String callback(String field, String value) {
        String authorization = header(
                        visitor.submit("/sign-in/openid", field, value).expect(200), "Refresh")
                .replaceFirst("^0; url=", "");
        return header(new Visitor().get(authorization).expect(302), "Location");
    }
}
