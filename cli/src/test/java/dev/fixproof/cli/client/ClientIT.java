package dev.fixproof.cli.client;

import static dev.fixproof.cli.Example.NODE;
import static dev.fixproof.cli.Example.SHOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.cli.Launcher;
import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ClientIT {
    private final Server server = Server.shared();
    private final Map<String, String> admin = server.newTenant();

    @TempDir
    Path folder;

    @Test
    void verifyPrintsTheSameThroughAServerWhileAnotherRunUsesAnotherKit() {
        Object[] call = NODE.verify("kept-inside-root.diff", "always-empty.diff");
        CompletableFuture<Run> other =
                CompletableFuture.supplyAsync(() -> Run.with(admin, SHOP.verify("bound-parameter.diff", "--json")));

        Run remote = Run.with(admin, call);

        assertThat(remote.exit()).as(remote.err()).isEqualTo(1);
        assertThat(remote.out()).isEqualTo(Run.fixproof(call).out());
        assertThat(other.join().exit()).isZero();
        assertThat(other.join().jsonLines().get(0).propertyNames()).startsWith("patch", "outcome", "reasons", "trust");
        assertThat(Run.with(admin, "findings", "--verdict", "fixable", "--json").jsonLines())
                .hasSize(2);
    }

    @Test
    void aFixerChecksOutEditsAndSubmitsAndIsShownNothingHeldOut() throws IOException {
        String finding = finding("Path traversal");
        assertThat(Run.with(admin, "attach", finding, "--source", NODE.source(), "--kit", NODE.kit())
                        .exit())
                .isZero();
        Map<String, String> fixer = server.newToken(admin, "fixer");
        Path work = folder.resolve("work");

        assertThat(Run.with(fixer, "checkout", finding, work).exit()).isZero();
        assertThat(Run.with(fixer, "checkout", finding, work).err()).contains("not an empty folder");
        Files.writeString(work.resolve("server.js~"), "a backup");
        assertThat(Run.with(fixer, "submit", work).err()).contains("server.js~", "Nothing in");

        Files.writeString(work.resolve("NOTES"), "no fix\n");
        Run wrong = Run.with(fixer, "submit", work, "-v", "--model", "m", "--cost-usd", "0.10");
        assertThat(wrong.exit()).as(wrong.err()).isEqualTo(1);
        assertThat(wrong.out()).contains("NOT VERIFIED", "attack-succeeded").doesNotContain("encoded");

        Path code = work.resolve("server.js");
        String guard = "if (!file.startsWith(ROOT + path.sep)) return reply(res, 403, 'no'); ";
        Files.writeString(code, Files.readString(code).replace("fs.readFile(", guard + "fs.readFile("));
        assertThat(Run.with(fixer, "submit", work, "--dry-run", "--exclude", "NOTES")
                        .out())
                .contains("+++ b/server.js")
                .doesNotContain("NOTES");
        Run right = Run.with(fixer, "submit", work.resolve("public"), "--json", "--model", "m", "--cost-usd", "0.20");
        assertThat(right.exit()).as(right.err()).isZero();

        assertThat(Run.with(fixer, "show", finding).out())
                .containsSubsequence("Path traversal", "fixable", "two levels up", "not-verified", "verified")
                .doesNotContain("encoded");
        assertThat(Run.with(
                                admin,
                                "show",
                                "-v",
                                right.jsonLines().get(0).path("id").asString())
                        .out())
                .contains("VERIFIED", "\"encoded dots\" blocked");
        assertThat(Run.with(admin, "usage", "--by", "model").out()).containsPattern("m +2 +1 +- +- +0.3 +0 +0.3 ");
    }

    @Test
    void anInterruptCancelsTheProofOnTheServer() throws IOException {
        Files.writeString(
                folder.resolve("fixproof.yml"),
                Files.readString(NODE.kit().resolve("fixproof.yml")) + "build: sleep 25\n");
        Path patch = NODE.patch("always-empty.diff");
        Path err = Files.createTempFile(Run.ROOT.resolve("cli/target"), "verify-", ".log");
        ProcessBuilder call = Launcher.command(
                Launcher.FIXPROOF, "verify", "-v", "--source", NODE.source(), "--kit", folder, "--patch", patch);
        call.environment().putAll(admin);
        Process verify = call.redirectError(err.toFile()).start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.readString(err).contains("patched: building"));
        } finally {
            verify.destroy();
        }
        verify.onExit().join();

        try (ApiClient api = Server.api(admin)) {
            assertThat(api.get("/verifications").at("/items/0/status").asString())
                    .isEqualTo("cancelled");
        }
    }

    @Test
    void anAdminSetsAndWithdrawsAVerdict() {
        String finding = finding("Open redirect");

        assertThat(Run.with(admin, "verdict", finding).out()).contains("none");
        assertThat(Run.with(admin, "verdict", finding, "accepted-risk").exit()).isEqualTo(2);
        assertThat(Run.with(admin, "verdict", finding, "accepted-risk", "--reason", "internal & unused")
                        .out())
                .contains("admin-set (accepted-risk)", "internal & unused");
        assertThat(Run.with(admin, "verdict", finding, "--withdraw", "--reason", "now public & used", "--history")
                        .out())
                .containsSubsequence("none", "now public & used", "admin-set");
    }

    @Test
    void aRevokedTokenIsRefusedWithTheMend() {
        JsonNode created = Run.with(
                        admin,
                        "tokens",
                        "create",
                        "ci",
                        "--role",
                        "viewer",
                        "--project",
                        "shop",
                        "--expires",
                        "30d",
                        "--json")
                .jsonLines()
                .get(0);
        Map<String, String> viewer = server.as(created.path("token").asString());
        assertThat(Run.with(viewer, "findings").exit()).isZero();
        assertThat(Run.with(viewer, NODE.verify("always-empty.diff")).exit()).isEqualTo(2);
        assertThat(Run.with(admin, "tokens").out())
                .containsPattern("ci +viewer +shop +2\\d{3}-")
                .doesNotContain(created.path("token").asString());

        Run.with(admin, "tokens", "revoke", created.path("id").asString());

        Run refused = Run.with(viewer, "findings");
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("FIXPROOF_TOKEN");
    }

    @Test
    void listsFollowTheCursorAndStopAtTheLimit() {
        List<String> made = List.of(finding("one"), finding("two"), finding("three"));
        List<String> listed = new ArrayList<>();

        try (ApiClient api = Server.api(admin)) {
            api.list("/findings?limit=2", item -> listed.add(item.path("id").asString()));
        }

        assertThat(listed).containsExactlyInAnyOrderElementsOf(made);
        assertThat(Run.with(admin, "findings", "--limit", 2).out()).hasLineCount(3);
    }

    @Test
    void anUnknownIdIsAWrongCall() {
        Run run = Run.with(admin, "show", UUID.randomUUID());

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("No finding or verification");
    }

    @Test
    void aServerThatIsDownGivesEachPatchAnErrorLine() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "http://127.0.0.1:" + notListening.getLocalPort();

            Run run = Run.with(
                    Map.of("FIXPROOF_URL", url, "FIXPROOF_TOKEN", "t"), NODE.verify("always-empty.diff", "--json"));

            assertThat(run.exit()).isEqualTo(4);
            assertThat(run.jsonLines().get(0).at("/error/message").asString()).contains("No answer from " + url);
        }
    }

    private String finding(String title) {
        try (ApiClient api = Server.api(admin)) {
            return api.post("/projects/shop/findings", Map.of("title", title))
                    .path("id")
                    .asString();
        }
    }
}
