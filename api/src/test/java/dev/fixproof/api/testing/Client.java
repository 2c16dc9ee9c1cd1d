package dev.fixproof.api.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.token.Tokens;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Calls the service over HTTP. A path is under {@code /api/v1}, unless it starts with {@code //}: {@code //actuator}. */
public record Client(String url, String token, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Client as(String otherToken) {
        return new Client(url, otherToken, headers);
    }

    public Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(url, token, more);
    }

    /** A client with a new token of this admin's tenant, named after its role. */
    public Client newToken(String role, String... projects) {
        return as(post("/tokens", Map.of("name", role, "role", role, "projects", List.of(projects)))
                .expect(201)
                .text("token"));
    }

    /** For calling a feature's class directly. */
    public Caller caller() {
        return TestService.bean(Tokens.class).authenticate(token).orElseThrow();
    }

    /** Has the operator set this tenant's caps. */
    public Client capped(Map<String, ?> caps) {
        TestService.operator()
                .put("/tenants/" + caller().tenant() + "/quotas", caps)
                .expect(200);
        return this;
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    /** Bytes and text go as they are, a {@link Tree} as a tar.gz, and anything else as JSON. */
    public Reply send(String method, String path, Object body) {
        return sendAsync(method, path, body).join();
    }

    public CompletableFuture<Reply> sendAsync(String method, String path, Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(url + (path.startsWith("//") ? path.substring(1) : "/api/v1" + path)))
                .timeout(Duration.ofMinutes(3))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes(body)));
        if (body != null) {
            request.header(
                    "Content-Type",
                    body instanceof Tree || body instanceof byte[] ? "application/octet-stream" : "application/json");
        }
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        headers.forEach(request::setHeader);
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(Reply::new);
    }

    private static byte[] bytes(Object body) {
        if (body instanceof Tree tree) {
            ByteArrayOutputStream archive = new ByteArrayOutputStream();
            try {
                Archives.write(tree, archive);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return archive.toByteArray();
        }
        if (body instanceof String text) {
            return text.getBytes(UTF_8);
        }
        return body == null
                ? new byte[0]
                : body instanceof byte[] raw ? raw : Json.mapper().writeValueAsBytes(body);
    }
}
