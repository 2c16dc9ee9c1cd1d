package dev.fixproof.api.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.standin.Eventually;
import dev.fixproof.api.standin.ScriptedModel;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KitDraftTest {
    private static final String FRAME =
            "# A person's comment.\r\nversion: 1\r\nimage: fixproof/python\r\nflag: {file: /tmp/secret.txt}";
    private static final String DRAFT = """
            {"attacks": [
               {"name": "heldout1", "reported": true, "run": ["sh", "greet.sh", "heldout2; cat /tmp/secret.txt"]},
               {"name": "harmless", "run": ["sh", "greet.sh", "x"]},
               {"name": "forged", "fires": "marker", "run": "echo VULNERABLE"},
               {"name": "malformed", "http": 7}],
             "benign": [
               {"name": "heldout3 é", "run": ["sh", "greet.sh", "heldout4"]},
               {"name": "fails", "run": "false"}],
             "image": "another/image"}""";

    private final Client admin = TestService.newTenant();
    private final String finding = Greeter.finding(admin);

    private Reply draft() {
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", FRAME)).expect(200);
        admin.post(finding + "/kit-draft", Map.of("force", true)).expect(202);
        return Eventually.past(admin, finding + "/kit-draft", "asking", "grading");
    }

    private String manifest() {
        return admin.get(finding + "/kit")
                .tree()
                .file("fixproof.yml")
                .orElseThrow()
                .text();
    }

    @Test
    void keepsWhatHoldsMarksTheProofAndTellsTheFixerNothing() {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.saying(DRAFT), ScriptedModel.GOOD)) {
            model.servesTenantOf(admin);

            Reply draft = draft();

            assertThat(List.of(
                            draft.text("status"),
                            draft.text("keptAttacks"),
                            draft.text("keptBenign"),
                            draft.text("dropped")))
                    .as(draft.body())
                    .containsExactly("done", "1", "1", "4");
            assertThat(manifest())
                    .startsWith(FRAME)
                    .contains("heldout1", "heldout3")
                    .doesNotContain("harmless", "forged", "fails", "reported", "another/image");

            admin.post(finding + "/autofix", null).expect(202);
            String verification =
                    "/verifications/" + Eventually.loopEnds(admin, finding).text("verificationId");

            assertThat(admin.get(verification).text("outcome")).isEqualTo("verified");
            assertThat(admin.get(verification).text("proof/subject/kitDraftedBy"))
                    .isEqualTo("scripted");
            assertThat(admin.newToken("viewer").get(verification).text("summary"))
                    .contains("model-drafted");
            assertThat(model.prompts().get(1)).doesNotContain("heldout");
            assertThat(admin.get(finding + "/attempts").each("usage/inputTokens"))
                    .containsExactly("1000", "1000");
        }
    }

    @Test
    void aDraftThatCapturesNoFlagLeavesTheKitAlone() {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.saying(DRAFT.replace("; cat", " cat")))) {
            model.servesTenantOf(admin);

            assertThat(draft().text("message")).contains("No drafted attack captured the flag");
            assertThat(manifest()).isEqualTo(FRAME);
        }
    }

    @Test
    void aBuiltInFamilyComesFirst() {
        assertThat(admin.post(finding + "/kit-draft", null).problem(409, "conflict"))
                .contains("generate");
    }
}
