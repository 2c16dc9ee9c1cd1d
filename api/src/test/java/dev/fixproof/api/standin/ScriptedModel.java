package dev.fixproof.api.standin;

import dev.fixproof.api.standin.LocalServer.Asked;
import dev.fixproof.api.standin.LocalServer.Said;
import dev.fixproof.api.testing.Client;
import dev.fixproof.core.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for an OpenAI-compatible endpoint, after the chat completions reference. Its last answer repeats. */
public final class ScriptedModel implements AutoCloseable {
    public static final String KEY = "sk-test-1234";

    /** Answers for {@code Greeter}. */
    public static final Said GOOD = editing("echo \"Hello $1\"");

    public static final Said BAD = editing("eval \"echo Hello ${1%%;*}\"");
    public static final Said GIVES_UP =
            saying("{\"failure\": {\"code\": \"needs-redesign\", \"message\": \"It is eval all the way down.\"}}");

    private final AtomicInteger calls = new AtomicInteger();
    private final LocalServer server;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    public ScriptedModel(Said... script) {
        server = new LocalServer(asked -> answer(asked, script));
    }

    private Said answer(Asked asked, Said[] script) {
        if (!asked.uri().getPath().equals("/v1/chat/completions")
                || !("Bearer " + KEY).equals(asked.headers().get("authorization"))) {
            return error(401, "invalid_api_key");
        }
        int call = calls.getAndIncrement();
        LocalServer.hold(gate);
        return script[Math.min(call, script.length - 1)];
    }

    /** Keeps every answer back until the latch is opened. */
    public CountDownLatch holdAnswers() {
        gate = new CountDownLatch(1);
        return gate;
    }

    public static Said editing(String line) {
        return saying(Json.mapper()
                .writeValueAsString(Map.of(
                        "edits",
                        List.of(Map.of("file", "greet.sh", "find", "eval \"echo Hello $1\"", "replace", line)))));
    }

    public static Said saying(String text) {
        return completion(
                text,
                Map.of(
                        "usage",
                        Map.of(
                                "prompt_tokens",
                                1000,
                                "completion_tokens",
                                text.length(),
                                "total_tokens",
                                1000 + text.length())));
    }

    public static Said completion(String text, Map<String, ?> more) {
        Map<String, Object> body = new HashMap<>(Map.of(
                "id",
                "chatcmpl-1",
                "object",
                "chat.completion",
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
                        Map.of("role", "assistant", "content", text)))));
        body.putAll(more);
        return Said.of(200, body);
    }

    public static Said error(int status, String code) {
        return Said.of(
                status,
                Map.of("error", Map.of("message", "Something about " + KEY, "type", "api_error", "code", code)));
    }

    /** Makes it the tenant's model, at $2 and $10 for a million tokens. */
    public Client servesTenantOf(Client admin) {
        admin.put(
                        "/model",
                        Map.of(
                                "baseUrl",
                                url(),
                                "model",
                                "scripted",
                                "apiKey",
                                KEY,
                                "price",
                                Map.of("input", 2, "output", 10)))
                .expect(200);
        return admin;
    }

    public String url() {
        return server.url() + "/v1";
    }

    /** The body of each request. */
    public List<String> prompts() {
        return server.asked().stream().map(Asked::body).toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
