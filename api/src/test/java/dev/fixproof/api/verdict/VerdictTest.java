package dev.fixproof.api.verdict;

import static dev.fixproof.api.testing.Greeter.prove;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private static final Map<String, String> FAILURE =
            Map.of("fixer", "bot", "code", "needs-redesign", "message", "Too hard.");

    private final Client admin = TestService.newTenant();

    @Test
    void followsTheAttemptsAndTheCurrentKit() {
        String finding = Greeter.finding(admin);
        assertThat(prove(admin, finding, Greeter.BAD).text("reasons")).isEqualTo("[\"attack-succeeded\"]");
        assertThat(admin.get(finding).text("verdict")).isNull();

        admin.post(finding + "/failures", FAILURE).expect(201);
        assertThat(admin.get(finding).text("verdict")).isEqualTo("not-fixable");

        Reply good = prove(admin, finding, Greeter.GOOD);
        assertThat(good.text("outcome")).isEqualTo("verified");
        assertThat(admin.get(finding + "/verdict").text("attemptId")).isEqualTo(good.text("attemptId"));
        assertThat(admin.get("/findings?verdict=fixable").each("id")).hasSize(1);

        admin.put(finding + "/kit", Greeter.KIT).expect(200);
        admin.put(
                        finding + "/kit",
                        Greeter.tree(
                                "fixproof.yml", Greeter.MANIFEST + "  - {name: another, run: [sh, greet.sh, Bo]}\n"))
                .expect(200);
        List<String> runs =
                admin.get("/verifications?attempt=" + good.text("attemptId")).each("id");
        assertThat(runs).hasSize(2);
        assertThat(admin.get("/verifications/" + runs.get(0) + "?wait=120").text("outcome"))
                .isEqualTo("verified");
        assertThat(admin.get(finding + "/verdicts").each("verdict"))
                .containsExactly("fixable", null, "fixable", "not-fixable");

        admin.put(finding + "/source", Greeter.tree("greet.sh", "exit 1\n")).expect(200);
        String again = admin.get("/verifications").each("id").get(0);
        assertThat(admin.get("/verifications/" + again + "?wait=120").text("outcome"))
                .isEqualTo("not-verified");
        assertThat(admin.get(finding).text("verdict")).isNull();
        assertThat(admin.get(finding + "/attempts").each("outcome"))
                .as("an attempt is judged on the source that it was written for")
                .containsExactly("not-verified", null, "verified");
    }

    @Test
    void anAdminOutranksTheAttemptsUntilWithdrawn() {
        String finding = Greeter.bareFinding(admin);
        assertThat(admin.put(finding + "/verdict", Map.of("decision", "accepted-risk"))
                        .problem(400, "invalid-input"))
                .contains("'reason'");
        admin.delete(finding + "/verdict").problem(409, "conflict");

        admin.put(finding + "/verdict", Map.of("decision", "accepted-risk", "reason", "Internal only."))
                .expect(200);
        admin.post(finding + "/failures", FAILURE).expect(201);
        assertThat(admin.get(finding).text("verdict")).isEqualTo("admin-set");
        assertThat(admin.get(finding).text("decision")).isEqualTo("accepted-risk");

        assertThat(admin.delete(finding + "/verdict?reason=Exposed").text("verdict"))
                .isEqualTo("not-fixable");
        assertThat(admin.get(finding + "/verdicts").each("reason")).containsExactly("Exposed", "Internal only.");
        assertThat(admin.get("/audit").each("action")).contains("verdict.set", "verdict.withdrawn");
    }
}
