package dev.fixproof.api.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.standin.ScriptedModel;
import dev.fixproof.api.testing.Browser;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import dev.fixproof.core.tree.Archives;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A person's work, in a real browser, with real proofs. */
class JourneyTest {
    private static final String PASSWORD = "correct horse battery";

    private final Client admin = TestService.newTenant();
    private final Browser browser = Browser.shared();

    @TempDir
    Path files;

    @AfterEach
    void nothingBrokeThePolicyOrAScript() {
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void fromSignInThroughUploadingPatchesToOverridingTheVerdict() throws IOException {
        String finding = Greeter.bareFinding(admin);
        new Visitor()
                .submit(
                        admin.post("/people", Map.of("email", "ada@example.com", "role", "admin"))
                                .text("url"),
                        "password",
                        PASSWORD)
                .expect(303);

        browser.open("/findings");
        browser.type("[name=tenant]", admin.caller().tenant());
        browser.type("[name=email]", "ada@example.com");
        browser.type("[name=password]", "a wrong one" + Keys.ENTER);
        browser.awaitText("the password is wrong");
        browser.find("[name=password]").clear();
        browser.type("[name=password]", PASSWORD + Keys.ENTER);
        browser.awaitText("Command injection");

        browser.type("[name=q]", "comm" + Keys.ENTER);
        browser.awaitText("Clear the filters");
        assertThat(browser.url()).endsWith("/findings?q=comm&sort=newest");
        browser.press("Command injection");
        browser.awaitText("A proof needs the source and a kit");
        uploadSourceAndKit();

        browser.type("[action$=patches] [name=file]", Files.writeString(files.resolve("fix.diff"), Greeter.BAD));
        browser.press("Prove this patch");
        browser.awaitText("The held-out attack 'substitution' still works");
        assertThat(browser.find(".decisive mark").getText()).matches("[a-z0-9]{32}");
        assertThat(browser.text())
                .contains("Not verified", "1 of 2 still fires", "eval \"echo Hello ${1%%;*}\"", "Confirmed");

        browser.press("Command injection");
        browser.awaitText("Prove a patch");
        browser.type("[name=text]", Greeter.GOOD);
        browser.press("Prove this patch");
        browser.awaitText("2 attacks stopped working");

        browser.press("Command injection");
        browser.awaitText("A patch by ada@example.com is verified.");
        browser.press("Set the verdict");
        browser.find("[value=accepted-risk]").click();
        browser.type("#decide [name=reason]", "Only operators run it.");
        browser.press("Set verdict");
        browser.awaitText("Admin: Accepted risk");
        assertThat(admin.get(finding + "/verdict").text("actor")).isEqualTo("ada@example.com");

        browser.press("Withdraw the decision");
        browser.type("#withdraw [name=reason]", "Customers do too.");
        browser.press("Withdraw");
        browser.awaitText("The decision is withdrawn.");
        assertThat(admin.get(finding + "/verdicts").each("verdict")).containsExactly("fixable", "admin-set", "fixable");
    }

    @Test
    void aRunningProofShowsItsStepsAndThenItsEndWithNoReload() {
        String verification = "/verifications/"
                + admin.post(Greeter.finding(admin) + "/patches", Map.of("patch", Greeter.ENDLESS))
                        .id();
        browser.open(admin.post("/sign-in-links", Map.of()).text("url"));
        browser.open(verification);
        browser.awaitText("Benign checks");
        admin.post(verification + "/cancel", Map.of()).expect(200);
        browser.awaitText("Cancelled");
    }

    @Test
    void oneButtonConfirmsAFindingAndAnotherHasAModelFixIt() {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.GOOD)) {
            String finding = Greeter.finding(model.servesTenantOf(admin));
            browser.open(admin.post("/sign-in-links", Map.of()).text("url"));
            browser.open(finding);
            browser.press("Confirm");
            browser.awaitText("Exploitable");
            browser.press("Autofix");
            browser.awaitText("Autofixed");
            assertThat(browser.text()).contains("A patch by fixproof-autofix is verified.");
            assertThat(browser.find("#attempts").getText()).contains("Verified");
        }
    }

    @Test
    void aNewTokenIsShownOnce() {
        browser.open(admin.post("/sign-in-links", Map.of()).text("url"));
        browser.open("/settings/tokens");
        browser.type("[name=name]", "auditor" + Keys.ENTER);
        browser.awaitText("It is shown only now.");
        String token = browser.find(".secret code").getText();
        assertThat(admin.as(token).get("/me").text("role")).isEqualTo("viewer");
        browser.open("/settings/tokens");
        assertThat(browser.text()).contains("auditor").doesNotContain(token);
    }

    private void uploadSourceAndKit() throws IOException {
        Path source = files.resolve("source.tar.gz");
        try (OutputStream out = Files.newOutputStream(source)) {
            Archives.write(Greeter.SOURCE, out);
        }
        browser.type("#source [name=file]", source);
        browser.press("Upload source");
        browser.awaitText("eval \"echo Hello $1\"");

        browser.type(
                "#kit [name=file]", Files.writeString(files.resolve("wrong.yml"), Greeter.MANIFEST + "atacks: []\n"));
        browser.press("Upload kit");
        browser.awaitText("fixproof.yml:9");
        browser.type("#kit [name=file]", Files.writeString(files.resolve("fixproof.yml"), Greeter.MANIFEST));
        browser.press("Upload kit");
        browser.awaitText("The kit is stored");
    }
}
