package dev.fixproof.api.dashboard;

import static dev.fixproof.api.testing.Visitor.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class PagesTest {
    private final Client admin = TestService.newTenant();
    private final Visitor visitor = Visitor.of(admin);

    @Test
    void aViewerAndAFixerSeeTheOutcomeAndNothingHeldOut() {
        String finding = Greeter.finding(admin);
        Client fixer = admin.newToken("fixer");
        String verification =
                "/verifications/" + Greeter.prove(fixer, finding, Greeter.BAD).id();
        assertThat(visitor.get(verification).body()).contains("substitution", "$(cat /tmp/secret.txt)", "Hello Ada");

        for (Visitor limited : List.of(Visitor.of(fixer), Visitor.of(admin.newToken("viewer")))) {
            assertThat(limited.page(verification).text())
                    .contains("Not verified", "An attack still works on the patched code.")
                    .doesNotContain("Run again");
            for (String page : List.of(
                    "/findings", finding, finding + "/code", "/verifications", verification, verification + "/json")) {
                assertThat(limited.get(page).expect(200).body())
                        .as(page)
                        .doesNotContain("substitution", "$(cat", " Ada");
            }
            limited.get(finding + "/kit").expect(403);
        }
        Visitor.of(admin.newToken("fixer")).get(verification).expect(404);
    }

    @Test
    void theSnippetStandsInWhereThePathIsNoneOfTheSources() {
        Client owner = TestService.newTenant();
        owner.put("/projects/shop/source", Greeter.SOURCE).expect(200);
        String id = owner.post(
                        "/projects/shop/findings", Map.of("title", "A hole", "path", "/ci/app.py", "snippet", "run(q)"))
                .id();

        assertThat(Visitor.of(owner).page("/findings/" + id + "/code").text()).isEqualTo("run(q)");
    }

    @Test
    void aRegressionShowsWhatChanged() {
        String verification = "/verifications/"
                + Greeter.prove(admin, Greeter.finding(admin), Greeter.replacing("echo \"Goodbye $1\""))
                        .id();
        Document page = visitor.page(verification);
        assertThat(page.select(".card.decisive h2").text()).isEqualTo("The failing check: a name");
        assertThat(page.select(".card.decisive mark").eachText()).containsExactly("Hello", "Goodbye");
    }

    @Test
    void theOverviewCountsWhatNeedsAPersonAndWhatWasSpent() {
        assertThat(visitor.page("/").text()).contains("No findings yet", "fixproof import");
        admin.post(
                        Greeter.finding(admin) + "/patches?wait=120",
                        Map.of("patch", Greeter.GOOD, "usage", Map.of("costUsd", 0.25)))
                .expect(200);
        admin.post(
                        Greeter.finding(admin) + "/patches?wait=120",
                        Map.of("patch", Greeter.UNAPPLIABLE, "usage", Map.of("costUsd", 1.5)))
                .expect(200);
        admin.post(Greeter.bareFinding(admin) + "/failures", Map.of("code", "other", "message", "No idea."))
                .expect(201);
        admin.post("/projects/bank/findings", Map.of("title", "Untried", "severity", "critical"))
                .expect(201);

        Document page = visitor.page("/");
        assertThat(page.select(".tile dd").eachText())
                .map(text -> text.replaceFirst("(?<=\\d)[ a-z].*", ""))
                .startsWith("1", "1", "1", "1");
        assertThat(page.text()).contains("Cost per verified fix $1.75", "1 attempt reported no cost");
        assertThat(page.select("svg rect title").eachText())
                .map(label -> label.replaceFirst(".*?, ", ""))
                .containsExactly("Verified: 1", "Not verified: 1", "Spend: $1.75");
        for (String list : page.select(".tile a").eachAttr("href")) {
            assertThat(visitor.page(list).select("tbody tr")).as(list).hasSize(1);
        }
        assertThat(Visitor.of(admin.newToken("viewer", "bank")).page("/").text())
                .contains("Untried")
                .doesNotContain("Command injection", "$1.75");
    }

    @Test
    void theListKeepsItsStateInTheAddress() {
        for (String path : List.of("c&d.py", "a.py", "b.py")) {
            admin.post("/projects/shop/findings", Map.of("title", "Leak & more", "path", path))
                    .expect(201);
        }
        admin.post("/projects/shop/findings", Map.of("title", "Other", "path", "bb.py"))
                .expect(201);

        Document first = visitor.page("/findings?q=leak+%26&sort=path&limit=2&severity=");
        assertThat(first.select("tbody small").eachText()).containsExactly("a.py", "b.py");
        Document second = visitor.page(first.selectFirst("[rel=next]").attr("href"));
        assertThat(second.select("tbody small").eachText()).containsExactly("c&d.py");
        assertThat(second.selectFirst("[name=q]").val()).isEqualTo("leak &");
    }

    @Test
    void anInboundWebhookShowsItsSecretOnceAndWhyADeliveryWasRefused() {
        Document made = Jsoup.parse(visitor.submit("/settings/webhooks", "vendor", "github", "project", "shop")
                .expect(200)
                .body());
        List<String> secretAndUrl = made.select(".secret code").eachText();
        TestService.anonymous()
                .post(secretAndUrl.get(1).replaceFirst(".*/api/v1", ""), Map.of())
                .expect(401);

        String page = visitor.page("/settings/webhooks").selectFirst("tbody a").attr("href");
        assertThat(visitor.page(page).select("tbody").text())
                .contains(
                        "Refused",
                        admin.get(page.replace("/settings", "") + "/deliveries")
                                .each("detail")
                                .get(0));
        assertThat(visitor.get(page).body()).doesNotContain(secretAndUrl.get(0));
        visitor.submit(page + "/delete").expect(303);
        assertThat(admin.get("/webhooks").each("id")).isEmpty();
    }

    @Test
    void anOutboundWebhookIsTestedAndPausedFromItsPage() throws IOException {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        receiver.start();
        try {
            String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/";
            visitor.submit("/settings/subscriptions", "url", url).expect(400);
            assertThat(visitor.submit("/settings/subscriptions", "url", url, "events", "verdict.changed")
                            .expect(200)
                            .body())
                    .contains("whsec_");
            String page = visitor.page("/settings/subscriptions")
                    .selectFirst("tbody a")
                    .attr("href");
            visitor.submit(page + "/ping").expect(303);
            await().untilAsserted(() ->
                    assertThat(visitor.page(page).select("tbody").text()).contains("Delivered", "Status 204"));
            visitor.submit(visitor.page(page)
                            .selectFirst("form:contains(Pause)")
                            .attr("action"))
                    .expect(303);
            assertThat(admin.get("/subscriptions").each("enabled")).containsExactly("false");
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void aProofByLockfileSaysSoOnEveryPage() {
        String finding = Greeter.bareFinding(admin);
        admin.put(finding + "/source", Greeter.tree("requirements.txt", "jinja2==2.10\n"))
                .expect(200);
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", """
                version: 1
                image: fixproof/python
                dependency: {package: "pkg:pypi/jinja2", fixed: [2.11.3]}
                benign: [{name: runs, run: echo fine}]
                """)).expect(200);
        String verification = "/verifications/"
                + Greeter.prove(
                                admin,
                                finding,
                                "--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1 +1 @@\n-jinja2==2.10\n+jinja2==2.11.3\n")
                        .id();

        Visitor viewer = Visitor.of(admin.newToken("viewer"));
        assertThat(viewer.page(verification).text())
                .contains("No attack was replayed.", "Vulnerable 2.10", "Fixed 2.11.3");
        for (String page : List.of(verification, finding, "/verifications")) {
            assertThat(viewer.page(page).text()).as(page).contains("Verified by lockfile");
        }
    }

    @Test
    void aRefusalIsAPageThatNamesItsCauseUnderTheSamePolicy() {
        Reply missing = visitor.get("/nowhere").expect(404);
        assertThat(missing.body()).contains("No page has this address.");
        assertThat(header(missing, "Content-Security-Policy"))
                .startsWith("default-src 'none'; script-src 'self'; style-src 'self';")
                .doesNotContain("unsafe");
        assertThat(visitor.get("/findings?cwe=sql").expect(400).body()).contains("must read like CWE-89");
        assertThat(visitor.get("/findings?q=%FF").expect(400).body()).contains("not encoded");
        assertThat(visitor.submit(Greeter.finding(admin) + "/patches")
                        .expect(400)
                        .body())
                .contains("Choose a file that holds a patch");
        assertThat(visitor.submit("/settings/tokens", "name", "x".repeat(3 << 20))
                        .expect(413)
                        .body())
                .contains("2 MB");
    }
}
