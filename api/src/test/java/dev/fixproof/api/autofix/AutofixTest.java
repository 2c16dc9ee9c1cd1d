package dev.fixproof.api.autofix;

import static dev.fixproof.api.standin.ScriptedModel.BAD;
import static dev.fixproof.api.standin.ScriptedModel.GIVES_UP;
import static dev.fixproof.api.standin.ScriptedModel.GOOD;
import static dev.fixproof.api.standin.ScriptedModel.error;
import static dev.fixproof.api.standin.ScriptedModel.saying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.standin.Eventually;
import dev.fixproof.api.standin.LocalServer;
import dev.fixproof.api.standin.LocalServer.Said;
import dev.fixproof.api.standin.ScriptedModel;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.Specimen;
import dev.fixproof.api.testing.TestService;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AutofixTest {
    /** One tenant for most tests, which then share a cached baseline. */
    private static final Client SHARED = TestService.newTenant().capped(Map.of("fixerAttempts", 1000));

    private Client admin = SHARED;
    private ScriptedModel model;
    private String finding;

    /** For the walk over every route. */
    static class AnAutofix implements Specimen {
        @Override
        public String segment() {
            return "autofixes";
        }

        @Override
        public String create(Client admin, String findingPath) {
            try (ScriptedModel refusing = new ScriptedModel(error(402, "no_balance"))) {
                refusing.servesTenantOf(admin)
                        .post(findingPath + "/autofix", null)
                        .expect(202);
                String id = Eventually.loopEnds(admin, findingPath).id();
                admin.delete("/model").expect(200);
                return id;
            }
        }
    }

    private void given(Said... script) {
        model = new ScriptedModel(script);
        finding = Greeter.finding(model.servesTenantOf(admin));
    }

    @AfterEach
    void stop() {
        model.close();
    }

    private void start() {
        admin.post(finding + "/autofix", null).expect(202);
    }

    private Reply fix() {
        start();
        return Eventually.loopEnds(admin, finding);
    }

    private void assertEnd(Reply loop, String status, String cause, String verdict) {
        assertThat(Arrays.asList(
                        loop.text("status"),
                        loop.text("cause"),
                        admin.get(finding).text("verdict")))
                .as(loop.body())
                .containsExactly(status, cause, verdict);
    }

    private List<String> attempts(String field) {
        return admin.get(finding + "/attempts").each(field);
    }

    @Test
    void aBadPatchAndThenAGoodOneGiveTwoAttemptsAndFixable() {
        given(BAD, GOOD);
        String kit = Greeter.MANIFEST
                .replace("name: substitution", "name: heldout1")
                .replace("$(cat", "heldout2 $(cat")
                .replace("a name", "heldout3")
                .replace("Ada", "heldout4");
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", kit)).expect(200);
        admin.put(finding + "/source", Greeter.SOURCE.overlay(Greeter.tree("kit/fixproof.yml", kit)))
                .expect(200);

        Reply loop = fix();

        assertEnd(loop, "fixed", null, "fixable");
        assertThat(attempts("outcome")).containsExactly("not-verified", "verified");
        assertThat(attempts("authorCouldReadKit")).containsOnly("false");
        assertThat(attempts("usage/inputTokens")).containsExactly("1000", "1000");
        assertThat(attempts("usage/outputTokens")).doesNotHaveDuplicates();
        assertThat(attempts("usage/durationMs")).doesNotContainNull();
        assertThat(new BigDecimal(attempts("usage/costUsd").get(1)))
                .isEqualByComparingTo(BigDecimal.valueOf(
                        2000
                                + 10
                                        * Long.parseLong(
                                                attempts("usage/outputTokens").get(1)),
                        6));
        assertThat(model.prompts()).hasSize(2).allSatisfy(prompt -> assertThat(prompt)
                .contains("Command injection", "# Greets.", "semicolon")
                .doesNotContain("heldout"));
        assertThat(model.prompts().get(1)).contains("not-verified", "attack-succeeded");
    }

    @Test
    void aKitInTheSourceCannotBeAskedFor() {
        given(GOOD);
        admin.put(finding + "/source", Greeter.SOURCE.overlay(Greeter.tree("kit/fixproof.yml", Greeter.MANIFEST)))
                .expect(200);
        admin.post(finding + "/autofix", Map.of("files", List.of("kit/fixproof.yml")))
                .expect(202);

        assertThat(Eventually.loopEnds(admin, finding).text("message")).contains("the source has no file");
        assertThat(model.prompts()).isEmpty();
    }

    @Test
    void nothingIsSpentOnAFindingThatDoesNotReproduce() {
        given(GOOD);
        admin.put(finding + "/source", Greeter.tree("greet.sh", "echo \"Hello $1\"\n"))
                .expect(200);

        assertEnd(fix(), "needs-person", "not-confirmed", null);
        assertThat(model.prompts()).isEmpty();
    }

    @Test
    void aStructuredFailureMakesItNotFixable() {
        given(GIVES_UP);

        assertEnd(fix(), "not-fixable", null, "not-fixable");
        assertThat(attempts("code")).containsExactly("needs-redesign");
    }

    @Test
    void rateLimitsServerErrorsAndLostCallsAreRetriedAndUseNoAttempt() {
        given(error(429, "rate_limit_exceeded"), Said.of(503, "<html>busy"), Said.HANG_UP, GOOD);

        Reply loop = fix();

        assertEnd(loop, "fixed", null, "fixable");
        assertThat(loop.text("attempts")).isEqualTo("1");
        assertThat(attempts("code")).containsExactly("http-429", "http-503", "lost", null);
        assertThat(attempts("usage/inputTokens")).containsExactly(null, null, null, "1000");
    }

    @Test
    void anEndpointThatStaysDownSetsNoVerdict() {
        given(error(500, "server_error"));

        assertEnd(fix(), "needs-person", "model-failed", null);
        assertThat(model.prompts()).hasSize(4);
    }

    @Test
    void anEmptyAccountIsNotRetriedAndTheProvidersWordsAreNotRepeated() {
        given(error(429, "insufficient_quota"));

        Reply loop = fix();

        assertEnd(loop, "needs-person", "model-failed", null);
        assertThat(loop.text("message")).contains("429 insufficient_quota").doesNotContain(ScriptedModel.KEY);
        assertThat(model.prompts()).hasSize(1);
    }

    @Test
    void unreadableRepliesUseUpTheAttempts() {
        given(
                saying("I would quote it."),
                Said.of(200, "<html>"),
                ScriptedModel.completion("", Map.of("choices", List.of())));

        assertEnd(fix(), "needs-person", "attempts-spent", null);
        assertThat(attempts("code")).containsExactly("unreadable-reply", "unreadable-reply", "unreadable-reply");
        assertThat(attempts("usage/costUsd").subList(1, 3)).containsOnlyNulls();
    }

    @Test
    void aReasoningModelIsSentTheNewerNameOfTheLimit() {
        given(
                Said.of(
                        400,
                        Map.of(
                                "error",
                                Map.of(
                                        "code",
                                        "unsupported_parameter",
                                        "message",
                                        "Use 'max_completion_tokens' instead."))),
                GIVES_UP);

        assertEnd(fix(), "not-fixable", null, "not-fixable");
        assertThat(model.prompts().get(1))
                .contains("\"max_completion_tokens\":8192")
                .doesNotContain("max_tokens");
    }

    @Test
    void aReplyWithoutUsageCountsForTheMostThatItCouldUse() {
        admin = TestService.newTenant();
        given(ScriptedModel.completion("Hmm.", Map.of()));
        admin.put("/model/budget", Map.of("findingTokens", 15_000)).expect(200);

        assertEnd(fix(), "needs-person", "budget-spent", null);
        assertThat(attempts("usage/inputTokens")).containsExactly((String) null);
    }

    @Test
    void theMonthsBudgetHoldsUnderConcurrentLoops() {
        admin = TestService.newTenant();
        given(ScriptedModel.completion(
                "Hmm.",
                Map.of("usage", Map.of("prompt_tokens", 1000, "completion_tokens", 8000, "total_tokens", 9000))));
        // Each call costs $0.082, so two fit.
        admin.put("/model/budget", Map.of("monthUsd", 0.2)).expect(200);
        List<String> findings =
                List.of(finding, Greeter.finding(admin), Greeter.finding(admin), Greeter.finding(admin));
        CountDownLatch gate = model.holdAnswers();

        findings.forEach(each -> admin.post(each + "/autofix", null).expect(202));
        Eventually.holds(() -> model.prompts().size() >= 2
                && admin.get("/autofixes?status=asking").each("id").size() == 4);
        gate.countDown();

        assertThat(findings)
                .allSatisfy(each -> assertThat(Eventually.loopEnds(admin, each).text("cause"))
                        .isEqualTo("budget-spent"));
        assertThat(model.prompts()).hasSize(2);
        assertThat(new BigDecimal(admin.get("/model").text("month/usd"))).isEqualByComparingTo("0.164");
    }

    @Test
    void aStepThatRunsAgainAfterItsWorkerDiedGoesOnAndLosesNoUsage() {
        given(GOOD);
        CountDownLatch gate = model.holdAnswers();
        start();
        Eventually.holds(() -> model.prompts().size() == 1);

        // What the queue does with the job of a worker whose heartbeat has stopped.
        Autofix loop = TestService.bean(Autofixes.class)
                .get(
                        admin.caller(),
                        UUID.fromString(admin.get(finding + "/autofix").id()));
        TestService.bean(AskJob.class).run(admin.caller().tenant(), loop.turn());
        gate.countDown();

        assertEnd(Eventually.loopEnds(admin, finding), "fixed", null, "fixable");
        assertThat(attempts("code")).containsExactlyInAnyOrder("interrupted", "too-late", null);
    }

    @Test
    void aCancelledLoopSubmitsNothingButAccountsForItsCall() {
        given(GOOD);
        CountDownLatch gate = model.holdAnswers();
        String id = admin.post(finding + "/autofix", null).id();
        Eventually.holds(() -> model.prompts().size() == 1);
        assertThat(admin.post(finding + "/autofix", null).id()).isEqualTo(id);

        assertEnd(admin.post("/autofixes/" + id + "/cancel", null), "cancelled", "by-hand", null);
        gate.countDown();

        Eventually.holds(() -> attempts("usage/inputTokens").equals(List.of("1000")));
        assertThat(attempts("kind")).containsExactly("no-result");
    }

    @Test
    void withoutAModelNothingStartsAndAKeyIsNeverShown() {
        admin = TestService.newTenant();
        given(GOOD);
        assertThat(admin.get("/model").body()
                        + admin.get("/audit").body()
                        + TestService.superuser()
                                .sql("select * from model_endpoints")
                                .query()
                                .listOfRows())
                .doesNotContain(ScriptedModel.KEY);
        admin.put("/model", Map.of("baseUrl", " ", "model", "scripted")).problem(400, "invalid-input");

        admin.delete("/model").expect(200);

        assertThat(admin.post(finding + "/autofix", null).problem(409, "conflict"))
                .contains("No model is configured");
    }

    @Test
    void aTenantsEndpointIsBehindTheGuard() {
        given(GOOD);
        try (LocalServer unlisted = new LocalServer("127.0.0.2", asked -> GOOD)) {
            admin.put("/model", Map.of("baseUrl", unlisted.url(), "model", "scripted"))
                    .expect(200);

            assertThat(fix().text("message")).contains("private or loopback");
            assertThat(unlisted.asked()).isEmpty();
        }
    }

    @Test
    void selfHealingTakesConfirmedFindingsThatAreGraveEnoughUpToItsCap() {
        admin = TestService.newTenant();
        given(GIVES_UP);
        admin.put(finding + "/source", Greeter.tree("greet.sh", "echo \"Hello $1\"\n"))
                .expect(200);
        String low = "/findings/"
                + admin.post("/projects/shop/findings", Map.of("title", "Minor", "path", "greet.sh", "severity", "low"))
                        .id();
        admin.put("/projects/shop/source", Greeter.SOURCE).expect(200);
        admin.put(low + "/kit", Greeter.KIT).expect(200);
        String confirmed = Greeter.finding(admin);
        String pastTheCap = Greeter.finding(admin);

        admin.put("/projects/shop/self-healing", Map.of("minimumSeverity", "high", "dailyCap", 1))
                .expect(200);

        assertThat(Eventually.loopEnds(admin, confirmed).text("automatic")).isEqualTo("true");
        assertThat(admin.get("/autofixes").each("status")).containsExactly("not-fixable", "needs-person");

        admin.put("/projects/shop/self-healing", Map.of("minimumSeverity", "high", "dailyCap", 5))
                .expect(200);
        Eventually.loopEnds(admin, pastTheCap);
        admin.get(low + "/autofix").expect(404);
    }
}
