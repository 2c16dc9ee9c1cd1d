package dev.fixproof.api.person;

import static dev.fixproof.api.testing.Visitor.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SignInTest {
    private static final String PASSWORD = "correct horse café staple";
    private static final String EMAIL = "ada@example.com";

    private final String tenantName = "Team " + UUID.randomUUID();
    private final Client admin = TestService.anonymous()
            .as(TestService.operator()
                    .post("/tenants", Map.of("name", tenantName))
                    .text("token"));
    private final Reply invitation = admin.post("/people", Map.of("email", " Ada@Example.com ", "role", "admin"))
            .expect(201);
    private final String person = "/people/" + invitation.text("person/id");

    @Test
    void anInvitationWorksOnceAndThenThePasswordDoes() {
        Visitor first = new Visitor();
        assertThat(first.submit(invitation.text("url"), "password", "short")
                        .expect(400)
                        .body())
                .contains("12 to 1000");
        Reply joined =
                first.submit(invitation.text("url"), "password", PASSWORD).expect(303);
        assertThat(joined.response().headers().allValues("Set-Cookie"))
                .allMatch(cookie -> cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"));
        assertThat(first.page("/account").text()).contains(EMAIL, tenantName);
        new Visitor()
                .submit(invitation.text("url"), "password", "another long password")
                .expect(404);

        Visitor second = new Visitor();
        Reply entered = second.submit(
                "/sign-in",
                "tenant",
                tenantName.replace("Team", " team"),
                "email",
                "ADA@example.com ",
                "password",
                PASSWORD.replace("é", "e\u0301"),
                "next",
                "/findings?q=a");
        assertThat(header(entered.expect(303), "Location")).isEqualTo("/findings?q=a");

        String stolen = second.cookieHeader();
        second.submit("/sign-out").expect(303);
        new Visitor().get("/account", "Cookie", stolen).expect(303);
        assertThat(first.isSignedIn()).isTrue();
    }

    @Test
    void aWrongTenantAddressOrPasswordAllGetOneAnswer() {
        join();
        String otherTenant = TestService.newTenant().caller().tenant().toString();
        for (List<String> wrong : List.of(
                List.of(tenantName, EMAIL, "wrong"),
                List.of(tenantName, "eve@example.com", PASSWORD),
                List.of(otherTenant, EMAIL, PASSWORD),
                List.of("nobody's", EMAIL, PASSWORD))) {
            assertThat(signIn(wrong.get(0), wrong.get(1), wrong.get(2))
                            .expect(403)
                            .body())
                    .contains("The tenant, the address or the password is wrong.");
        }
    }

    @Test
    void tenWrongPasswordsShutTheRightOneOutUntilTheWindowEnds() {
        join();
        for (int i = 0; i < 10; i++) {
            signIn(tenantName, EMAIL, "guess " + i).expect(403);
        }
        assertThat(header(signIn(tenantName, EMAIL, PASSWORD).expect(429), "Retry-After"))
                .isEqualTo("900");
        expire("password_tries", "expires_at");
        signIn(tenantName, EMAIL, PASSWORD).expect(303);
    }

    @Test
    void signingInLeadsOnlyToOurOwnPages() {
        join();
        for (String elsewhere : List.of("//example.com", "/\\example.com", "https://example.com", "/\t/example.com")) {
            assertThat(header(
                            new Visitor()
                                    .submit(
                                            "/sign-in",
                                            "tenant",
                                            tenantName,
                                            "email",
                                            EMAIL,
                                            "password",
                                            PASSWORD,
                                            "next",
                                            elsewhere),
                            "Location"))
                    .isEqualTo("/");
        }
    }

    @Test
    void aSessionFollowsItsPersonsRoleAndEndsWithThem() {
        Visitor ada = join();
        ada.submit("/settings" + person + "/remove").expect(409);
        admin.put(person, Map.of("role", "viewer")).expect(200);
        ada.get("/settings/people").expect(403);
        admin.delete(person).expect(204);
        assertThat(ada.isSignedIn()).isFalse();
        assertThat(admin.get("/audit").each("action"))
                .contains("person.invited", "person.joined", "session.begun", "person.changed", "person.removed");
    }

    @Test
    void aNewPasswordEndsEveryOtherSession() {
        Visitor old = join();
        Visitor reset = new Visitor();
        reset.submit(admin.post(person + "/invitation", Map.of()).text("url"), "password", "x".repeat(80) + "a")
                .expect(303);
        assertThat(old.isSignedIn()).isFalse();

        reset.submit("/account/password", "current", "x".repeat(80) + "b", "password", PASSWORD)
                .expect(403);
        String before = reset.cookieHeader();
        reset.submit("/account/password", "current", "x".repeat(80) + "a", "password", PASSWORD)
                .expect(303);
        assertThat(reset.isSignedIn()).isTrue();
        new Visitor().get("/account", "Cookie", before).expect(303);
    }

    @Test
    void aSignInLinkWorksOnceAndItsSessionEndsWithItsToken() {
        Client viewer = admin.newToken("viewer");
        String link = viewer.post("/sign-in-links", Map.of()).text("url");
        Visitor visitor = new Visitor();
        visitor.get(link, "Sec-Fetch-Site", "cross-site").expect(200);
        assertThat(visitor.isSignedIn())
                .as("another site can't sign its visitor in")
                .isFalse();

        visitor.get(link, "Sec-Fetch-Site", "none").expect(303);
        visitor.get("/settings/tokens").expect(403);
        new Visitor().get(link).expect(404);
        admin.delete("/tokens/" + viewer.caller().id()).expect(204);
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void linksAndSessionsExpire() {
        Visitor visitor = Visitor.of(admin);
        String link = admin.post("/sign-in-links", Map.of()).text("url");
        expire("sessions", "expires_at");
        expire("sign_in_links", "expires_at");
        expire("people", "invitation_expires_at");
        assertThat(visitor.isSignedIn()).isFalse();
        visitor.get(link).expect(404);
        visitor.get(invitation.text("url")).expect(404);
    }

    @Test
    void aFormNeedsTheTokenOfItsOwnSession() {
        Visitor visitor = Visitor.of(admin);
        for (String forged : List.of("", Visitor.of(admin).csrf(), new Visitor().csrf())) {
            visitor.post("/settings/tokens", forged, "name", "forged", "role", "admin")
                    .expect(403);
        }
        new Visitor()
                .post("/sign-in", "", "tenant", tenantName, "email", EMAIL, "password", PASSWORD)
                .expect(403);
        assertThat(admin.get("/tokens").each("name")).containsExactly("admin");
    }

    @Test
    void aCookieOpensNoApiRouteAndATokenOpensNoPage() {
        Visitor.of(admin).get("/api/v1/me").expect(401);
        assertThat(header(admin.get("//findings?q=a").expect(303), "Location"))
                .isEqualTo("/sign-in?next=%2Ffindings%3Fq%3Da");
    }

    private Visitor join() {
        Visitor visitor = new Visitor();
        visitor.submit(invitation.text("url"), "password", PASSWORD).expect(303);
        return visitor;
    }

    private static Reply signIn(String tenant, String email, String password) {
        return new Visitor().submit("/sign-in", "tenant", tenant, "email", email, "password", password);
    }

    private void expire(String table, String column) {
        TestService.superuser()
                .sql("update %s set %s = now() - interval '1s' where tenant_id = ?".formatted(table, column))
                .param(admin.caller().tenant())
                .update();
    }
}
