package dev.fixproof.api.report;

import static dev.fixproof.api.report.Sarif.result;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImportTest {
    private static final String REPORTS = "/projects/shop/reports";
    private static final String TWO = Sarif.of("Lint", result(10, "first(q)"), result(20, "second(q)"));
    private static final String CLEAN = Sarif.of("Lint");

    private final Client admin = TestService.newTenant();

    private String send(String query, String report) {
        return counts(admin.post(REPORTS + query, report));
    }

    private static String counts(Reply reply) {
        return "%s found, %s opened, %s closed"
                .formatted(reply.expect(200).text("found"), reply.text("opened"), reply.text("closed"));
    }

    private List<String> each(String field) {
        return admin.get("/findings?sort=oldest").each(field);
    }

    private static String many(int count) {
        return Sarif.of(
                "Lint",
                IntStream.rangeClosed(1, count)
                        .mapToObj(line -> result(line, "run" + line + "()"))
                        .toArray(String[]::new));
    }

    @Test
    void aMovedLineKeepsItsFindingAndVerdict() {
        assertThat(send("", TWO)).isEqualTo("2 found, 2 opened, 0 closed");
        List<String> ids = each("id");
        admin.put("/findings/" + ids.get(0) + "/verdict", Map.of("decision", "accepted-risk", "reason", "internal"))
                .expect(200);

        assertThat(send("", Sarif.of("Lint", result(17, "first(q)"), result(27, "second(q)"))))
                .isEqualTo("2 found, 0 opened, 0 closed");

        assertThat(each("id")).isEqualTo(ids);
        assertThat(each("line")).containsExactly("17", "27");
        assertThat(each("verdict")).containsExactly("admin-set", null);
    }

    @Test
    void aRepeatedAlertDoesNotKeepItsFixedTwinOpen() {
        send("", Sarif.of("Lint", result(10, "run(q)"), result(20, "run(q)")));

        assertThat(send("", Sarif.of("Lint", result(19, "run(q)"), result(19, "run(q)"))))
                .isEqualTo("2 found, 0 opened, 1 closed");
        assertThat(each("state")).containsExactly("closed", "open");
    }

    @Test
    void anAlertThatGoesIsClosedWithNoVerdictAndReopensWhenItReturns() {
        send("", TWO);

        assertThat(send("", Sarif.of("Lint", result(19, "second(q)")))).isEqualTo("1 found, 0 opened, 1 closed");
        assertThat(each("state")).containsExactly("closed", "open");
        assertThat(each("verdict")).containsOnlyNulls();

        assertThat(send("", TWO)).isEqualTo("2 found, 1 opened, 0 closed");
        assertThat(each("state")).containsExactly("open", "open");
    }

    @Test
    void fixingOneOfTwoIdenticalLinesClosesThatOne() {
        send("", Sarif.of("Lint", result(10, "run(q)"), result(20, "run(q)"), result(20, "run(q)")));

        assertThat(send("", Sarif.of("Lint", result(19, "run(q)")))).isEqualTo("1 found, 0 opened, 1 closed");
        assertThat(each("state")).containsExactly("closed", "open");
        assertThat(send("", Sarif.of("Lint", result(22, "run(q)")))).isEqualTo("1 found, 0 opened, 0 closed");
        assertThat(each("line")).containsExactly("10", "22");
    }

    @Test
    void onlyASuccessfulFullScanOfTheSameToolProjectBranchAndCategoryCloses() {
        send("?branch=main", TWO);
        admin.post("/projects/shop/findings", Map.of("title", "Noticed in review"))
                .expect(201);

        send("?branch=main", Sarif.of("Other"));
        send("?branch=side", CLEAN);
        send("?branch=main&category=web", CLEAN);
        send("?branch=main&partial=true", CLEAN);
        send("?branch=main", CLEAN.replace("[]", "null"));
        Reply failed = admin.post(
                REPORTS + "?branch=main",
                CLEAN.replace("[]", "[], \"invocations\": [{\"executionSuccessful\": false}]"));
        admin.post("/projects/other/reports?branch=main", CLEAN).expect(200);
        TestService.newTenant().post(REPORTS + "?branch=main", CLEAN).expect(200);

        assertThat(failed.text("problems/0")).contains("did not succeed");
        assertThat(each("state")).containsOnly("open");
        assertThat(send("?branch=refs/heads/main", CLEAN)).isEqualTo("0 found, 0 opened, 2 closed");
    }

    @Test
    void aFileThatWasReadOnlyInPartKeepsItsAlerts() {
        send("", """
                {"results": [{"check_id": "sql", "path": "a.py"}, {"check_id": "sql", "path": "b.py"}]}""");

        send("", """
                {"results": [], "errors": [{"level": "warn", "type": ["PartialParsing", []], "path": "a.py"}]}""");

        assertThat(each("state")).containsExactly("open", "closed");
    }

    @Test
    void importsAtOnceMakeNoDuplicates() {
        String report = many(200);

        List<CompletableFuture<Reply>> imports = IntStream.range(0, 4)
                .mapToObj(i -> admin.sendAsync("POST", REPORTS, report))
                .toList();

        assertThat(imports)
                .map(reply -> reply.join().expect(200).text("opened"))
                .containsExactlyInAnyOrder("200", "0", "0", "0");
        assertThat(admin.get("/findings?limit=500").each("id")).hasSize(200);
    }

    @Test
    void aReportThatIsBadAtItsEndStoresNothingAndSaysWhere() {
        Reply reply = admin.post(REPORTS, Sarif.of("Lint", result(1, "a"), "{}"));

        assertThat(reply.problem(422, "invalid-report")).contains("Line 3", "/runs/0/results/1", "has no \"message\"");
        assertThat(admin.get("/projects").each("name")).isEmpty();
    }

    @Test
    void aReportThatPassesTheStorageCapIsUndoneWhole() {
        admin.capped(Map.of("storageMb", 1));

        admin.post(REPORTS, many(5000)).problem(413, "storage-full");

        assertThat(each("id")).isEmpty();
    }

    @Test
    void aPackageAndARequestAreKeptAndANulIsNot() {
        send("", """
                {"matches": [{"vulnerability": {"id": "CVE-2099-1", "severity": "High", "description": "a\\u0000b",
                  "fix": {"versions": ["2.1", "3.0"]}}, "artifact": {"name": "zip", "version": "2.0\\u0000"}}]}""");
        send("", """
                {"site": [{"alerts": [{"pluginid": "40012", "riskcode": "3", "instances": [
                  {"uri": "https://example.com/find", "method": "POST", "param": "q", "request-body": "q=<b>"}]}]}]}""");

        assertThat(each("kind")).containsExactly("dependency", "dynamic");
        assertThat(each("packageUrl")).containsExactly("pkg:generic/zip@2.0", null);
        assertThat(each("fixedVersions")).containsExactly("[\"2.1\",\"3.0\"]", "[]");
        assertThat(each("parameter")).containsExactly(null, "q");
        assertThat(each("request/body")).containsExactly(null, "q=<b>");
    }

    @Test
    void aSecretNeverReachesTheDatabase() {
        send("", """
                {"results": [{"test_id": "B105", "filename": "a.py", "line_number": 1, "code": "1 key = 'hunter2'",
                  "issue_text": "Possible hardcoded password: 'hunter2'"}]}""");

        assertThat(TestService.superuser()
                        .sql("select f::text from findings f where tenant_id = ?")
                        .param(admin.caller().tenant())
                        .query(String.class)
                        .single())
                .contains("secret")
                .doesNotContain("hunter2");
    }

    @Test
    void aScannerMayPostAsCurlDoesAndRepeatItself() {
        Client curl = admin.newToken("scanner")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .with("Idempotency-Key", "one");

        assertThat(counts(curl.post(REPORTS + "?branch=main", TWO))).isEqualTo("2 found, 2 opened, 0 closed");
        assertThat(counts(curl.post(REPORTS + "?branch=main", TWO))).isEqualTo("2 found, 2 opened, 0 closed");
        curl.post(REPORTS + "?branch=main", CLEAN).problem(422, "idempotency-key-reused");
        admin.newToken("scanner", "other").post(REPORTS, TWO).problem(404, "not-found");
        assertThat(each("branch")).containsExactly("main", "main");
    }

    @Test
    void aReportPastTheLimitIsRefusedBeforeItIsSent() throws IOException {
        URI service = URI.create(admin.url());
        try (Socket socket = new Socket(service.getHost(), service.getPort())) {
            String head =
                    "POST /api/v1%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
            socket.getOutputStream()
                    .write(head.formatted(REPORTS, admin.token(), 513 << 20).getBytes(US_ASCII));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine())
                    .startsWith("HTTP/1.1 413");
        }
    }
}
