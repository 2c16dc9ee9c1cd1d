package dev.fixproof.api.spend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpendTest {
    private final Client admin = TestService.newTenant();

    @Test
    void totalsAreExactAndTheUnknownStaysNull() {
        String finding = Greeter.finding(admin);
        submit(finding, Greeter.UNAPPLIABLE, "0.1");
        submit(finding, Greeter.GOOD, "0.2");
        admin.post(finding + "/failures", Map.of("fixer", "person", "code", "c", "message", "m"))
                .expect(201);

        Reply attempts = admin.get(finding + "/attempts");
        assertThat(attempts.each("usage/costUsd")).containsExactly("0.1", "0.2", null);
        assertThat(attempts.each("firstAttempt")).containsExactly("true", "false", "true");

        Reply byFixer = admin.get("/usage?by=fixer");
        assertThat(byFixer.each("key")).containsExactly("bot", "person");
        assertThat(byFixer.each("inputTokens")).containsExactly("200", null);
        assertThat(byFixer.text("total"))
                .contains(
                        "\"costUsd\":0.3,",
                        "\"verifiedFixes\":1",
                        "\"unpricedAttempts\":1",
                        "\"costPerVerifiedFixUsd\":0.3}");
        assertThat(Long.parseLong(byFixer.text("total/sandboxMillis"))).isPositive();

        Reply unnamed = admin.get("/usage?by=model&limit=1");
        assertThat(unnamed.each("key")).containsOnlyNulls();
        assertThat(admin.get("/usage?by=model&cursor=" + unnamed.text("next")).each("key"))
                .containsExactly("small");

        String day = attempts.each("createdAt").get(0).substring(0, 10);
        assertThat(admin.get("/usage?by=month&from=%s&to=%s".formatted(day, day))
                        .each("key"))
                .containsExactly(day.substring(0, 8) + "01");
        assertThat(admin.get("/usage?to=2020-01-01").text("total/attempts")).isEqualTo("0");
        assertThat(admin.get("/usage?by=finding").each("key"))
                .containsExactly(admin.get(finding).id());
        assertThat(admin.get("/usage?by=colour").problem(400, "invalid-input"))
                .contains("'by' must be one of: finding,");
    }

    private void submit(String finding, String patch, String cost) {
        Map<String, Object> usage = Map.of("model", "small", "inputTokens", 100, "costUsd", new BigDecimal(cost));
        admin.post(finding + "/patches?wait=120", Map.of("patch", patch, "fixer", "bot", "usage", usage))
                .expect(200);
    }
}
