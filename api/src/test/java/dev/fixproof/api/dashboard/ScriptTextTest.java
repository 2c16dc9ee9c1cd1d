package dev.fixproof.api.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Browser;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.json.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Fills every field that a user, a scanner or the code under test supplies with markup, and reads the pages. */
class ScriptTextTest {
    private final List<String> planted = new ArrayList<>();
    private final StringBuilder shown = new StringBuilder();
    private final Browser browser = Browser.shared();

    @Test
    void scriptTextShowsAsTextAndNoPageIsWiderThanAPhone() {
        Client founder = TestService.anonymous()
                .as(TestService.operator()
                        .post("/tenants", Map.of("name", markup("tenant")))
                        .text("token"));
        Client admin = founder.as(founder.post("/tokens", Map.of("name", markup("token"), "role", "admin"))
                .text("token"));
        String invitation = admin.post("/people", Map.of("email", markup("email") + "@example.com", "role", "viewer"))
                .text("url");
        String finding = finding(admin);
        String verification = provenAgainstMarkup(admin, finding);
        String refused = "/verifications/"
                + Greeter.prove(admin, finding, "--- a/x\n+++ b/x\n@@ -1 +1 @@ " + markup("hunk") + "\n-a\n+b\n")
                        .id();
        admin.post(
                        finding + "/failures",
                        Map.of("fixer", markup("quitter"), "code", "other", "message", markup("failure")))
                .expect(201);
        admin.put(finding + "/verdict", Map.of("decision", "accepted-risk", "reason", markup("reason")))
                .expect(200);
        Reply webhook = admin.post(
                        "/webhooks",
                        Map.of(
                                "vendor",
                                "github",
                                "project",
                                "shop",
                                "name",
                                markup("webhook"),
                                "branch",
                                markup("branch")))
                .expect(201);
        TestService.anonymous()
                .with("X-GitHub-Event", markup("event"))
                .with("X-GitHub-Delivery", markup("delivery"))
                .post("/" + webhook.text("path"), Map.of())
                .expect(401);
        String typed = URLEncoder.encode(markup("typed"), UTF_8);

        browser.resize(360);
        try {
            read(invitation, "/sign-in?tenant=" + typed + "&next=" + typed);
            browser.open(admin.post("/sign-in-links", Map.of()).text("url"));
            read(
                    "/",
                    "/findings",
                    "/findings?q=" + typed + "&project=" + typed + "&rule=" + typed,
                    finding,
                    finding(admin),
                    "/verifications",
                    verification,
                    refused,
                    "/settings/people",
                    "/settings/tokens",
                    "/settings/webhooks",
                    "/settings/webhooks/" + webhook.id(),
                    "/settings/audit",
                    "/account",
                    "/findings/%3Cimg%20src=x%3E");
        } finally {
            browser.resize(1280);
        }
        assertThat(planted.stream().filter(text -> shown.indexOf(text) < 0))
                .as("planted, and shown nowhere")
                .isEmpty();
        assertThat(browser.complaints()).isEmpty();
    }

    private String finding(Client admin) {
        Map<String, Object> fields = new HashMap<>(Map.of("line", 1, "fixedVersions", List.of(markup("version"))));
        List.of("title", "rule", "path", "message", "snippet", "packageUrl", "url", "parameter")
                .forEach(field -> fields.put(field, markup(field)));
        fields.put(
                "request",
                Map.of(
                        "method",
                        "GET",
                        "url",
                        markup("request"),
                        "headers",
                        Map.of("X", markup("header")),
                        "body",
                        markup("body")));
        return "/findings/" + admin.post("/projects/shop/findings", fields).id();
    }

    private String provenAgainstMarkup(Client admin, String finding) {
        admin.put(finding + "/source", Greeter.SOURCE).expect(200);
        admin.put(
                        finding + "/kit",
                        Greeter.tree(
                                "fixproof.yml",
                                Greeter.MANIFEST
                                                .replace(
                                                        "substitution",
                                                        quoted(markup("attack")) + ", advisory: "
                                                                + quoted(markup("advisory")))
                                                .replace("a name", quoted(markup("benign")))
                                        + "build: " + quoted(echo(markup("build")))))
                .expect(200);
        String patch = Greeter.replacing(echo(markup("answer")) + "; eval \"echo Hello $1\" # " + markup("patch"));
        return "/verifications/"
                + admin.post(
                                finding + "/patches?wait=120",
                                Map.of(
                                        "patch",
                                        patch,
                                        "fixer",
                                        markup("fixer"),
                                        "usage",
                                        Map.of("model", markup("model"), "costUsd", 0.5)))
                        .expect(200)
                        .id();
    }

    private void read(String... pages) {
        for (String page : pages) {
            browser.open(page);
            assertThat(browser.script(
                            "return document.querySelectorAll('body script, main img, [onerror], [style]').length"))
                    .as(page)
                    .isEqualTo(0L);
            assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
                    .as("%s fits", page)
                    .isEqualTo(true);
            shown.append(
                    browser.script(
                            "return document.body.textContent + [...document.querySelectorAll('input')].map(input => input.value)"));
        }
    }

    private String markup(String field) {
        String text = "\"'></pre><script>" + field + "()</script><img/src=x/onerror=1>";
        planted.add(text);
        return text;
    }

    private static String echo(String text) {
        return "echo '" + text.replace("'", "'\\''") + "'";
    }

    private static String quoted(String text) {
        return Json.mapper().writeValueAsString(text);
    }
}
