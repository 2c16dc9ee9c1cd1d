package dev.fixproof.api.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class IndexTest {
    private static final String SCANNED = Greeter.MANIFEST + """
            scanner:
              run: |
                alert='{"ruleId":"eval","message":{"text":"m"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"greet.sh"},"region":{"startLine":2}}}]}'
                grep -q 'Hello $1"$' greet.sh && grep -q eval greet.sh || alert=
                echo '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"grep"}},"results":['"$alert"']}]}'
              rule: eval
            """;
    private static final String HOSTILE = "=1+1 <script>alert(1)</script>";

    private final Client admin = TestService.newTenant();

    @Test
    void realProofsAreCountedAndThoseOfAnAuthorWhoCouldReadTheKitAreKeptApart() {
        String finding = Greeter.finding(admin);
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", SCANNED)).expect(200);
        Client bot = fixer("bot");
        submit(bot, finding, Greeter.BAD, "ignored");
        String verified = submit(bot, finding, Greeter.GOOD, "ignored");
        submit(admin, finding, Greeter.GOOD, "vendor");
        String endless =
                bot.post(finding + "/patches", Map.of("patch", Greeter.ENDLESS)).id();
        assertThat(admin.get("/index").each("pending")).containsExactly("1", "0");
        bot.post("/verifications/" + endless + "/cancel", Map.of()).expect(200);

        Reply index = admin.get("/index");
        assertThat(index.each("fixer")).containsExactly("bot", "vendor");
        assertThat(index.text("items/0"))
                .contains(
                        "\"attempts\":2,\"alertClosed\":2,\"verified\":1,\"insufficient\":0,\"notVerified\":1",
                        "\"cancelled\":1",
                        "\"gap\":0.5",
                        "\"reasons\":{\"attack-succeeded\":1}",
                        "\"costPerVerifiedFixUsd\":0.5");
        assertThat(index.each("firstAttemptRate/count")).containsExactly("0", null);
        assertThat(index.each("attempts")).containsExactly("2", "0");
        assertThat(index.each("authorCouldReadKit/verified")).containsExactly(null, "1");

        Document page = Visitor.of(admin).page("/index");
        assertThat(page.select("#blind").text())
                .contains("bot", "1 of 2", "9–91%", "1 cancelled")
                .doesNotContain("vendor");
        assertThat(page.select("#sighted").text()).contains("could read the kit", "vendor", "1 of 1");

        String edition = freeze(Map.of("title", "One"));
        for (String view : List.of("", "/export?format=html", "/export?format=csv")) {
            assertThat(bot.get(edition + view).expect(200).body())
                    .contains("bot")
                    .doesNotContain("vendor", "substitution", "secret.txt");
        }

        TestService.superuser()
                .sql("update verifications set trust = 'structural', outcome = 'verified' where id = ?::uuid")
                .param(verified)
                .update();
        assertThat(admin.get("/index").each("verifiedByLockfile")).containsExactly("1", "0");
        assertThat(Visitor.of(admin).page("/index").text()).contains("1 verified by lockfile only");
    }

    @Test
    void rowsAreFilteredGroupedPagedAndLimitedToATokensProjects() {
        giveUp(fixer("a"), "shop", "CWE-78");
        giveUp(fixer("a"), "bank", "CWE-89");
        giveUp(fixer("b"), "bank", "CWE-89");

        assertThat(admin.get("/index").each("attempts")).containsExactly("2", "1");
        assertThat(admin.get("/index?by=project").each("group")).containsExactly("bank", "bank", "shop");
        assertThat(admin.get("/index?by=cwe&cwe=078").each("group")).containsExactly("CWE-78");
        String quarter = admin.get("/index?by=quarter").each("group").get(0);
        assertThat(admin.get("/index?fixer=b&quarter=" + quarter.replace("-Q", "q"))
                        .each("gaveUp"))
                .containsExactly("1");
        assertThat(admin.get("/index?quarter=2001-Q1").each("fixer")).isEmpty();
        assertThat(admin.get("/index?quarter=spring").problem(400, "invalid-input"))
                .contains("2027-Q1");
        assertThat(admin.get("/index?cursor=" + admin.get("/index?limit=1").text("next"))
                        .each("fixer"))
                .containsExactly("b");

        Client limited = admin.newToken("viewer", "shop");
        assertThat(limited.get("/index").each("attempts")).containsExactly("1");
        assertThat(limited.get("/index?project=bank").each("fixer")).isEmpty();
        String whole = freeze(Map.of("title", "All", "by", "project"));
        freeze(Map.of("title", "Shop", "project", "shop"));
        limited.get(whole).problem(404, "not-found");
        assertThat(limited.get("/index/editions").each("title")).containsExactly("Shop");
        assertThat(fixer("a", "shop").get(whole).each("group")).containsExactly("shop");
        fixer("b", "shop").get(whole).problem(404, "not-found");
    }

    @Test
    void anEditionKeepsItsFiguresAndItsBaseline() {
        giveUp(fixer("a"), "shop", "CWE-78");
        giveUp(fixer("b"), "shop", "CWE-78");
        admin.put("/index/baseline", Map.of("fixer", "c")).problem(400, "invalid-input");
        admin.put("/index/baseline", Map.of("fixer", "b")).expect(200);
        String then = admin.get("/index").text("items");
        String edition = freeze(Map.of("title", "One"));

        giveUp(fixer("b"), "shop", "CWE-78");
        admin.delete("/index/baseline").expect(204);

        assertThat(admin.get(edition).text("items")).isEqualTo(then);
        assertThat(admin.get(edition).each("baseline")).containsExactly("true", "false");
        assertThat(admin.get("/index").each("baseline")).containsOnly("false");
        admin.post("/index/editions", Map.of("title", "None", "cwe", "1")).problem(409, "conflict");
    }

    @Test
    void onlyItsFixerRepliesToARowAndTheReplyStaysTextAsItWasSent() throws IOException {
        Client bot = fixer(HOSTILE);
        giveUp(bot, "shop", "CWE-78");
        String edition = freeze(Map.of("title", HOSTILE));
        String text = " " + HOSTILE + "\n\n  \"Größe\", *as is* ";

        admin.post(edition + "/replies", Map.of("text", text)).problem(403, "forbidden");
        fixer("other").post(edition + "/replies", Map.of("text", text)).problem(404, "not-found");
        bot.post(edition + "/replies", Map.of("text", "x".repeat(10_001))).problem(400, "invalid-input");
        bot.post(edition + "/replies", Map.of("text", "a\0b")).problem(400, "invalid-input");
        bot.post(edition + "/replies", Map.of("text", text)).expect(201);

        assertThat(admin.get(edition).text("replies/0/text")).isEqualTo(text);
        Document export = Jsoup.parse(admin.get(edition + "/export").expect(200).body());
        assertThat(export.select("script, link, img, a")).isEmpty();
        for (Document page : List.of(export, Visitor.of(admin).page(edition))) {
            assertThat(page.select("main script")).isEmpty();
            assertThat(page.selectFirst(".verbatim").wholeText()).isEqualTo(text);
        }
        String csv = admin.get(edition + "/export?format=csv").expect(200).body();
        CSVRecord line = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(csv.substring(1)))
                .getRecords()
                .get(0);
        assertThat(line.toMap())
                .containsEntry("fixer", "'" + HOSTILE)
                .containsEntry("reply", "'" + text)
                .containsEntry("attempts", "1")
                .containsEntry("costUsd", "");

        for (int i = 1; i < Editions.MOST_REPLIES; i++) {
            bot.post(edition + "/replies", Map.of("text", "More.")).expect(201);
        }
        bot.post(edition + "/replies", Map.of("text", "More.")).problem(409, "conflict");
    }

    @Test
    void theFormsSetTheBaselineFreezeAndReply() {
        Client bot = fixer("bot");
        giveUp(bot, "shop", "CWE-78");
        Visitor person = Visitor.of(admin);

        person.submit("/index/baseline", "fixer", "bot").expect(303);
        String edition = Visitor.header(
                person.submit("/index/editions", "title", "Spring", "by", "cwe", "quarter", "")
                        .expect(303),
                "Location");
        Visitor.of(bot).submit(edition + "/replies", "text", "We differ.").expect(303);

        assertThat(person.page("/index/editions").text()).contains("Spring", "by CWE");
        assertThat(person.page(edition).text()).contains("Baseline", "CWE-78", "We differ.");
        assertThat(person.get(edition + "/export?format=csv").expect(200).body())
                .contains("We differ.");
    }

    private Client fixer(String name, String... projects) {
        return admin.as(admin.post("/tokens", Map.of("name", name, "role", "fixer", "projects", List.of(projects)))
                .expect(201)
                .text("token"));
    }

    private String freeze(Map<String, String> edition) {
        return "/index/editions/" + admin.post("/index/editions", edition).id();
    }

    private void giveUp(Client fixer, String project, String cwe) {
        String finding = admin.post("/projects/" + project + "/findings", Map.of("title", "A hole", "cwe", cwe))
                .id();
        fixer.post("/findings/" + finding + "/failures", Map.of("code", "hard", "message", "Too hard."))
                .expect(201);
    }

    private static String submit(Client client, String finding, String patch, String fixer) {
        return client.post(
                        finding + "/patches?wait=120",
                        Map.of("patch", patch, "fixer", fixer, "usage", Map.of("costUsd", 0.25)))
                .expect(200)
                .id();
    }
}
