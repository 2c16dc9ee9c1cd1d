package dev.fixproof.api.github;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.standin.Eventually;
import dev.fixproof.api.standin.FakeGitHub;
import dev.fixproof.api.standin.LocalServer.Said;
import dev.fixproof.api.standin.ScriptedModel;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PullRequestTest {
    private static final Client ADMIN = TestService.newTenant().capped(Map.of("fixerAttempts", 1000));
    private static final String VULNERABLE =
            Greeter.SOURCE.file("greet.sh").orElseThrow().text();

    private final FakeGitHub github = new FakeGitHub();
    private final String proven = github.push(
            "main",
            "README",
            "Outside the source.",
            "app/greet.sh",
            VULNERABLE,
            "app/kit/fixproof.yml",
            Greeter.MANIFEST);
    private final String finding = Greeter.finding(ADMIN);

    @BeforeEach
    void connectWithAToken() {
        connect(Map.of("token", FakeGitHub.TOKEN));
    }

    @AfterEach
    void stop() {
        ADMIN.delete("/projects/shop/github").expect(204);
        github.close();
    }

    private void connect(Map<String, String> credential) {
        Map<String, String> body =
                new HashMap<>(Map.of("repository", "acme/shop", "apiUrl", github.apiUrl(), "directory", "./app/"));
        body.putAll(credential);
        assertThat(ADMIN.put("/projects/shop/github", body).expect(200).body())
                .doesNotContain(FakeGitHub.TOKEN, "PRIVATE");
    }

    private Reply settled() {
        return Eventually.past(ADMIN, finding + "/pull-request", "publishing", "checking", "fixing", "handing-over");
    }

    private void awaitLooks(int more) {
        long wanted = looks() + more;
        Eventually.holds(() -> looks() >= wanted);
    }

    private long looks() {
        return github.asked().stream()
                .filter(asked -> asked.uri().getPath().endsWith("/status"))
                .count();
    }

    private boolean isDraft() {
        assertThat(github.pulls()).hasSize(1);
        return github.pulls().get(0).path("draft").asBoolean();
    }

    @Test
    void itIsADraftOnTheProvenCommitUntilEveryCheckIsGreen() {
        github.push("main", "app/greet.sh", VULNERABLE + "# A later commit.\n");
        Greeter.prove(ADMIN, finding, Greeter.GOOD);

        awaitLooks(3);
        assertThat(isDraft()).as("with no checks").isTrue();
        github.checks(files -> List.of("success", "skipped", "in_progress"));
        awaitLooks(3);
        assertThat(isDraft()).as("with a pending check on the second page").isTrue();
        github.checks(files -> List.of("success", "skipped", "success"));

        Reply pull = settled();
        assertThat(pull.text("status")).isEqualTo("ready");
        assertThat(isDraft()).isFalse();
        assertThat(github.parents(pull.text("headCommit"))).containsExactly(proven);
        assertThat(github.files(pull.text("headCommit")))
                .containsOnlyKeys("README", "app/greet.sh", "app/kit/fixproof.yml")
                .containsEntry("app/greet.sh", "100755 # Greets.\necho \"Hello $1\"\n");
        assertThat(github.pulls().get(0).path("body").asString())
                .contains(
                        "Fixproof: verified",
                        ADMIN.get("/verifications/" + pull.text("verificationId") + "/attestation")
                                .text("payload"))
                .doesNotContain("substitution", "a name");
        assertThat(github.asked()).noneMatch(asked -> asked.uri().getPath().contains("merge"));
    }

    @Test
    void aRedCheckGoesBackToTheLoopAndTheNextPatchToTheSameRequest() {
        github.checks(files ->
                List.of("success", "success", files.get("app/greet.sh").contains("printf") ? "success" : "failure"));
        try (ScriptedModel model =
                new ScriptedModel(ScriptedModel.GOOD, ScriptedModel.editing("printf 'Hello %s\\n' \"$1\""))) {
            model.servesTenantOf(ADMIN).post(finding + "/autofix", null).expect(202);

            assertThat(settled().text("status")).isEqualTo("ready");
            assertThat(isDraft()).isFalse();
            assertThat(github.branches()).hasSize(2);
            assertThat(model.prompts().get(1)).contains("job 2").doesNotContain("own output");
        }
    }

    @Test
    void onceTheBudgetIsSpentARedCheckGoesToAPersonWithOneComment() {
        github.checks(files -> List.of("failure"));
        github.loseAnswerOnce("POST /issues/1/comments");
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.GOOD, ScriptedModel.BAD)) {
            model.servesTenantOf(ADMIN)
                    .post(finding + "/autofix", Map.of("maxAttempts", 2))
                    .expect(202);

            assertThat(settled().text("status")).isEqualTo("needs-person");
            assertThat(isDraft()).isTrue();
            assertThat(github.comments())
                    .singleElement()
                    .asString()
                    .contains("needs a person", "job 0", "attempts-spent");
        }
    }

    @Test
    void lostAnswersAndARateLimitMakeNoSecondBranchOrRequestForAnApp() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        KeyPair key = generator.generateKeyPair();
        byte[] pkcs8 = key.getPrivate().getEncoded();
        String pkcs1 = Base64.getMimeEncoder().encodeToString(Arrays.copyOfRange(pkcs8, 26, pkcs8.length));
        github.installApp(key.getPublic());
        connect(Map.of(
                "appId",
                "12",
                "privateKey",
                "-----BEGIN RSA PRIVATE KEY-----\r\n" + pkcs1 + "\r\n-----END RSA PRIVATE KEY-----"));
        github.checks(files -> List.of("success"));
        github.loseAnswerOnce("POST /git/refs");
        github.loseAnswerOnce("POST /pulls");
        github.refuseOnce(
                "POST /git/blobs",
                new Said(
                        403,
                        Map.of("message", "You have exceeded a secondary rate limit."),
                        Map.of("Retry-After", "1")));

        Greeter.prove(ADMIN, finding, Greeter.GOOD);

        Reply pull = settled();
        assertThat(pull.text("status")).as(pull.body()).isEqualTo("ready");
        assertThat(isDraft()).isFalse();
        assertThat(github.branches()).hasSize(2);
        assertThat(github.parents(pull.text("headCommit"))).containsExactly(proven);
    }

    @Test
    void aSpentRateLimitBarsEveryCallUntilItsReset() {
        String reset = Long.toString(Instant.now().plusSeconds(3000).getEpochSecond());
        github.refuseOnce(
                "GET /pulls",
                new Said(
                        403,
                        Map.of("message", "Exceeded"),
                        Map.of("x-ratelimit-remaining", "0", "x-ratelimit-reset", reset)));
        Greeter.prove(ADMIN, finding, Greeter.GOOD);
        Eventually.holds(() -> ADMIN.get(finding + "/pull-request").text("message") != null);

        ADMIN.post(finding + "/pull-request", null).expect(202);

        Eventually.holds(() -> "GitHub's rate limit is spent."
                .equals(ADMIN.get(finding + "/pull-request").text("message")));
        assertThat(github.asked()).hasSize(1);
    }

    @Test
    void checksThatNeverComeEndWithAPerson() {
        Greeter.prove(ADMIN, finding, Greeter.GOOD);
        awaitLooks(1);

        TestService.superuser()
                .sql("update pull_requests set published_at = now() - interval '1 day' where finding_id = ?::uuid")
                .param(ADMIN.get(finding).id())
                .update();

        assertThat(settled().text("message")).contains("no checks at all is not green");
        assertThat(isDraft()).isTrue();
    }

    @Test
    void someoneElsesCommitIsNeverMarkedReady() {
        github.checks(files -> List.of(files.containsKey("unproven") ? "success" : "in_progress"));
        Greeter.prove(ADMIN, finding, Greeter.GOOD);
        awaitLooks(1);

        github.push(ADMIN.get(finding + "/pull-request").text("branch"), "unproven", "code");

        assertThat(settled().text("message")).contains("Someone else has pushed");
        assertThat(isDraft()).isTrue();
    }

    @Test
    void aSourceThatNoCommitHoldsOpensNothing() {
        ADMIN.put(finding + "/source", Greeter.SOURCE.overlay(Greeter.tree("local.txt", "Never committed.")))
                .expect(200);
        Greeter.prove(ADMIN, finding, Greeter.GOOD);

        assertThat(settled().text("message")).contains("local.txt differs");
        assertThat(github.branches()).hasSize(1);
    }

    @Test
    void aPatchThatWritesIntoTheKitsFolderIsNotPushed() {
        Greeter.prove(
                ADMIN, finding, Greeter.GOOD + "--- /dev/null\n+++ b/kit/overlay/greet.sh\n@@ -0,0 +1 @@\n+true\n");

        assertThat(settled().text("message")).contains("a person must push it");
        assertThat(github.branches()).hasSize(1);
    }
}
