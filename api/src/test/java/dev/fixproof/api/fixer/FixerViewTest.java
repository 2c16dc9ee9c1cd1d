package dev.fixproof.api.fixer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.Route;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.tree.RepoPath;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FixerViewTest {
    private static final String WORD = "zqheldout";

    /** It answers and logs whatever it is sent, so that every held-out payload comes back in both. */
    private static final String SERVER = """
            import http.server, urllib.parse
            class Echo(http.server.BaseHTTPRequestHandler):
                def do_GET(self):
                    asked = urllib.parse.unquote(self.path)
                    text = asked + "\\0" + (open("/tmp/secret").read() if "leak" in asked else "")
                    self.send_response(200); self.end_headers(); self.wfile.write(text.encode())
            http.server.HTTPServer(("127.0.0.1", 8000), Echo).serve_forever()
            """;

    private static final String MANIFEST = """
            version: 1
            image: fixproof/python
            build: echo built; grep -r "" . /kit || true
            target: {start: python3 app.py, port: 8000}
            flag: {file: /tmp/secret}
            attacks:
              - {name: the known one, reported: true, http: {path: /echo, query: {q: leak-known}}}
              - {name: zqheldout name, http: {path: /echo, query: {q: leak-zqheldout-payload}}}
              - {name: zqheldout script, run: sh /kit/zqheldout.sh}
            benign:
              - {name: zqheldout check, http: {path: /echo, query: {q: zqheldout-benign}}}
            """;

    private static final String SCRIPT = "echo zqheldout; curl -s $TARGET_URL/echo?q=leak-zqheldout\n";

    private final Client admin = TestService.newTenant();
    private final Client fixer = admin.newToken("fixer");

    @Test
    void nothingThatAFixerOrAViewerCanFetchHoldsAHeldOutWord() {
        String finding = Greeter.bareFinding(admin);
        admin.put(
                        "/projects/shop/source",
                        Greeter.tree(
                                "app.py",
                                SERVER,
                                "exam/fixproof.yml",
                                MANIFEST,
                                "exam/zqheldout.sh",
                                SCRIPT,
                                "notes.txt",
                                MANIFEST))
                .expect(200);
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", MANIFEST, "zqheldout.sh", SCRIPT))
                .expect(200);
        String patch =
                "[{\"file\": \"app.py\", \"find\": \"\\\"leak\\\" in asked else \\\"\\\"\", \"replace\": \"\\\"leak-z\\\" in asked else \\\"!\\\"\"}]";

        Reply verification = Greeter.prove(fixer, finding, patch);
        admin.put(finding + "/verdict", Map.of("decision", "accepted-risk", "reason", "Accepted."))
                .expect(200);

        assertThat(verification.text("reasons")).contains("attack-succeeded", "regression");
        assertThat(verification.text("buildLog")).contains("built");
        assertThat(verification.body()).doesNotContain(WORD, "\"proof\"");
        assertThat(admin.get("/verifications/" + verification.id()).text("proof"))
                .contains("zqheldout name", "leak-zqheldout-payload", "\\u0000");
        assertThat(fixer.get(finding + "/brief").text("reportedAttacks")).contains("leak-known");
        assertThat(fixer.get(finding + "/source").tree().files().keySet())
                .map(RepoPath::value)
                .containsExactly("app.py");

        Map<String, String> ids =
                Map.of("projects", "shop", "findings", admin.get(finding).id(), "verifications", verification.id());
        for (Client client : List.of(fixer, admin.newToken("viewer"))) {
            for (Route route : Route.all().stream().filter(Route::reads).toList()) {
                Reply reply = client.get(route.path(segment -> ids.getOrDefault(segment, "any")));
                assertThat(everythingIn(reply)).as("%s", route).doesNotContainIgnoringCase(WORD);
            }
        }
    }

    @Test
    void theSourceLosesARenamedKitAndAnotherKitAtItsRoot() {
        String finding = Greeter.bareFinding(admin);
        String older = MANIFEST.replace("zqheldout.sh", "older.sh");
        admin.put(
                        finding + "/source",
                        Greeter.tree(
                                "app.py", SERVER,
                                "fixproof.yml", older,
                                "fixproof.yml.bak", older,
                                "older.sh", SCRIPT,
                                "exam/kit.yml", MANIFEST,
                                "exam/zqheldout.sh", SCRIPT,
                                "exam/README", "Unrelated."))
                .expect(200);
        admin.put(finding + "/kit", Greeter.tree("fixproof.yml", MANIFEST, "zqheldout.sh", SCRIPT))
                .expect(200);

        assertThat(fixer.get(finding + "/source").tree().files().keySet())
                .map(RepoPath::value)
                .containsExactly("app.py", "exam/README");
    }

    @Test
    void aFixerSeesOnlyItsOwnAttemptsAndCannotBorrowAName() {
        String finding = Greeter.finding(admin);
        Reply others = Greeter.prove(admin, finding, Greeter.UNAPPLIABLE);
        fixer.post(finding + "/patches?wait=60", Map.of("patch", Greeter.UNAPPLIABLE, "fixer", "a rival"))
                .expect(200);

        fixer.get("/verifications/" + others.id()).expect(404);
        fixer.get("/verifications/" + others.id() + "/patch").expect(404);
        assertThat(fixer.get("/verifications").each("fixer")).containsExactly("fixer");
        assertThat(fixer.get(finding + "/attempts").each("fixer")).containsExactly("fixer");
        assertThat(admin.get(finding + "/attempts").each("authorCouldReadKit")).containsExactly("true", "false");
    }

    @Test
    void attemptsOnOneKitAreCappedAcrossFindingsAndTokens() {
        admin.capped(Map.of("fixerAttempts", 2));
        String finding = Greeter.finding(admin);
        Greeter.prove(fixer, finding, Greeter.UNAPPLIABLE);
        assertThat(fixer.get(finding + "/brief").text("attemptsLeft")).isEqualTo("1");
        Greeter.prove(fixer, Greeter.finding(admin), Greeter.UNAPPLIABLE);

        admin.newToken("fixer")
                .post(finding + "/patches", Map.of("patch", Greeter.GOOD))
                .problem(429, "attempts-spent");
        assertThat(admin.get(finding).text("verdict")).isNull();
        Greeter.prove(admin, finding, Greeter.UNAPPLIABLE);
    }

    private static String everythingIn(Reply reply) {
        String headers = reply.response().headers().toString();
        if (!headers.contains("application/gzip")) {
            return headers + reply.body();
        }
        return reply.tree().files().entrySet().stream()
                .map(file -> file.getKey() + file.getValue().text())
                .collect(Collectors.joining("", headers, ""));
    }
}
