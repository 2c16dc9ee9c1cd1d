package dev.fixproof.api.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class FindingListTest {
    private final Client admin = TestService.newTenant();

    @BeforeEach
    void openFindings() {
        open(
                "shop",
                Map.of(
                        "title",
                        "SQL injection",
                        "rule",
                        "B608",
                        "path",
                        "src/search.py",
                        "cwe",
                        89,
                        "severity",
                        "High"));
        open(
                "shop",
                Map.of(
                        "title",
                        "Weak hash 100%",
                        "rule",
                        "B303",
                        "path",
                        "src/auth.py",
                        "cwe",
                        "cwe-0327",
                        "severity",
                        "low"));
        open(
                "blog",
                Map.of(
                        "title",
                        "Injection in Übersicht",
                        "path",
                        "views/list.js",
                        "severity",
                        "critical",
                        "kind",
                        "dynamic"));
        open("blog", Map.of("title", "Unrated"));
    }

    @Test
    void filtersAndSearches() {
        assertThat(titles("project=shop")).containsExactly("Weak hash 100%", "SQL injection");
        assertThat(titles("cwe=CWE-89&severity=high&rule=B608&state=open&verdict=none"))
                .containsExactly("SQL injection");
        assertThat(titles("cwe=32")).isEmpty();
        assertThat(titles("kind=dynamic")).containsExactly("Injection in Übersicht");
        assertThat(titles("path=src/a")).containsExactly("Weak hash 100%");
        assertThat(titles("q=INJECT")).containsExactly("Injection in Übersicht", "SQL injection");
        assertThat(titles("q=inject+search.py")).containsExactly("SQL injection");
        assertThat(titles("q=%C3%BCber")).containsExactly("Injection in Übersicht");
        assertThat(titles("q=100%25')--")).containsExactly("Weak hash 100%");
        assertThat(titles("q=&severity=&project=&verdict=")).hasSize(4);
        assertThat(admin.newToken("viewer", "blog").get("/findings").each("project"))
                .containsExactly("blog", "blog");
    }

    @Test
    void aPostedSecretIsStoredWithoutItsLine() {
        Client scanner = TestService.newTenant().newToken("scanner");
        Map<String, String> secret = Map.of("title", "A key", "kind", "secret", "snippet", "KEY = 'hunter2'");

        assertThat(scanner.post("/projects/shop/findings", secret).expect(201).body())
                .doesNotContain("hunter2");
    }

    @Test
    void pagesThroughEveryOrder() {
        assertThat(titles("limit=1&sort=newest"))
                .containsExactly("Unrated", "Injection in Übersicht", "Weak hash 100%", "SQL injection");
        assertThat(titles("limit=3&sort=oldest"))
                .containsExactly("SQL injection", "Weak hash 100%", "Injection in Übersicht", "Unrated");
        assertThat(titles("limit=1&sort=severity"))
                .containsExactly("Injection in Übersicht", "SQL injection", "Weak hash 100%", "Unrated");
        assertThat(titles("limit=1&sort=path"))
                .containsExactly("Unrated", "Weak hash 100%", "SQL injection", "Injection in Übersicht");
    }

    @Test
    void searchFollowsARewordedFindingAndHandlesACommonWord() {
        UUID tenant = admin.caller().tenant();
        JdbcClient jdbc = TestService.bean(JdbcClient.class);
        TestService.bean(Tenancy.class).run(tenant, () -> {
            jdbc.sql("update findings set title = 'Tainted query' where rule = 'B608'")
                    .update();
            jdbc.sql(
                            "insert into findings (project, title, rule) select 'shop', 'Common n' || n, (array['even', 'odd'])[1 + n % 2] from generate_series(1, 20003) n")
                    .update();
        });

        assertThat(titles("q=taint")).containsExactly("Tainted query");
        assertThat(titles("q=sql")).isEmpty();
        assertThat(admin.get("/findings?q=common&sort=oldest&limit=2").each("title"))
                .containsExactly("Common n1", "Common n2");
        assertThat(titles("q=common+n20001")).containsExactly("Common n20001");
        assertThat(titles("q=common+n2&sort=path&limit=500")).hasSize(1115);
        assertThat(titles("q=odd+even")).isEmpty();
        assertThat(admin.get("/findings?q=odd+common&limit=1").each("title")).containsExactly("Common n20003");
        assertThat(admin.get("/findings?q=n&limit=1").each("title")).containsExactly("Common n20003");
    }

    @Test
    void namesWhatIsWrongWithAQueryOrAFinding() {
        assertThat(admin.get("/findings?severity=dire").problem(400, "invalid-input"))
                .contains("'severity' must be one of: critical");
        assertThat(admin.get("/findings?limit=0").problem(400, "invalid-input")).contains("'limit'");
        assertThat(admin.get("/findings?cursor=***").problem(400, "invalid-input"))
                .contains("'cursor'");
        assertThat(admin.get("/findings?q=a%00b").problem(400, "invalid-input")).contains("NUL");
        assertThat(admin.post("/projects/shop/findings", Map.of("title", " ")).problem(400, "invalid-input"))
                .contains("'title'");
        assertThat(admin.post("/projects/shop/findings", Map.of("title", "t", "severity", "dire"))
                        .problem(400, "invalid-input"))
                .contains("'severity' must be one of");
        assertThat(admin.post("/projects/a%20b/findings", Map.of("title", "t")).problem(400, "invalid-input"))
                .contains("project's name");
    }

    private void open(String project, Map<String, Object> finding) {
        admin.post("/projects/" + project + "/findings", finding).expect(201);
    }

    private List<String> titles(String query) {
        List<String> titles = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Reply page = admin.get("/findings?" + query + "&cursor=" + cursor);
            titles.addAll(page.each("title"));
            cursor = page.text("next");
        }
        return titles;
    }
}
