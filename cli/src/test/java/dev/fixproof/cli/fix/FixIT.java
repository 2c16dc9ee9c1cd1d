package dev.fixproof.cli.fix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.fixproof.cli.Example;
import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FixIT {
    private static final String QUERY = "LIKE '%\" + term + \"%'\")";

    private static byte[] completion(String replacement) {
        String edits = Json.mapper()
                .writeValueAsString(
                        Map.of("edits", List.of(Map.of("file", "app.py", "find", QUERY, "replace", replacement))));
        return Json.mapper()
                .writeValueAsBytes(Map.of(
                        "id",
                        "1",
                        "created",
                        1,
                        "model",
                        "scripted",
                        "choices",
                        List.of(Map.of(
                                "index",
                                0,
                                "finish_reason",
                                "stop",
                                "message",
                                Map.of("role", "assistant", "content", edits))),
                        "usage",
                        Map.of("prompt_tokens", 1234, "completion_tokens", 56, "total_tokens", 1290)));
    }

    @Test
    void aLoopSurvivesARestartAndFixesTheExample() throws IOException {
        Server server = Server.shared();
        Map<String, String> admin = server.newTenant();
        AtomicInteger answers = new AtomicInteger();
        AtomicBoolean restarted = new AtomicBoolean();
        HttpServer model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/", exchange -> {
            try (exchange) {
                boolean first = answers.getAndIncrement() == 0;
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(first || restarted.get() ? 200 : 503, 0);
                exchange.getResponseBody().write(completion(first ? "LIKE 'x'\")" : "LIKE ?\", (f\"%{term}%\",))"));
            }
        });
        model.start();
        try (ApiClient api = Server.api(admin)) {
            String finding = api.post("/projects/shop/findings", Map.of("title", "SQL injection", "path", "app.py"))
                    .path("id")
                    .asString();
            assertThat(Run.with(
                                    admin,
                                    "attach",
                                    finding,
                                    "--source",
                                    Example.SHOP.source(),
                                    "--kit",
                                    Example.SHOP.kit())
                            .exit())
                    .isZero();
            assertThat(Run.with(admin, "fix", finding).err()).contains("No model is configured");
            api.put(
                    "/model",
                    Map.of("baseUrl", "http://127.0.0.1:" + model.getAddress().getPort(), "model", "scripted"));
            assertThat(Run.with(admin, "fix", finding, "--no-wait").exit()).isZero();
            await().atMost(Duration.ofMinutes(2)).until(() -> answers.get() > 1);

            server.process().destroy();
            server.process().onExit().join();
            server.start();
            Run.with(admin, "fix", finding, "--no-wait");
            restarted.set(true);
            Run run = Run.with(admin, "fix", finding);

            assertThat(run.exit()).as(run.out() + run.err()).isZero();
            assertThat(run.out())
                    .containsSubsequence("not-verified", "1234", "http-503", "verified", "fixed: A patch is verified.");
        } finally {
            model.stop(0);
        }
    }
}
