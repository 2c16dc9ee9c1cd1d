package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.httpclient5.ApacheDockerHttpClient;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** An engine that answers, at the API version that it names. */
public final class DockerEngine {
    private static final int OLDEST_MINOR_VERSION = 40;

    private final Endpoint endpoint;
    private final String version;

    /** The engine's answer to a call. */
    record Reply(int status, JsonNode body) {
        boolean succeeded() {
            return status < 300;
        }

        String message() {
            return body.path("message").asString("status " + status);
        }

        JsonNode orThrow(String attempt) {
            if (!succeeded()) {
                throw new FixproofException(
                        ErrorCode.ENGINE_UNAVAILABLE, "The engine could not %s: %s".formatted(attempt, message()));
            }
            return body;
        }
    }

    private DockerEngine(Endpoint endpoint, String version) {
        this.endpoint = endpoint;
        this.version = version;
    }

    /** A typed client of the engine that the docker CLI would use. The caller closes it. */
    public static DockerClient find() {
        return locate(System.getenv()).client();
    }

    static DockerEngine locate(Map<String, String> env) {
        List<String> complaints = new ArrayList<>();
        for (Endpoint endpoint : Endpoint.candidates(env)) {
            try (Exchange pong = Exchange.call(endpoint, "GET", "/_ping", json(null))) {
                String version = pong.header("Api-Version");
                if (version.matches("1\\.\\d{1,3}") && Integer.parseInt(version.substring(2)) >= OLDEST_MINOR_VERSION) {
                    return new DockerEngine(endpoint, version);
                }
                complaints.add(endpoint.host() + " is not Docker 20.10 or later");
            } catch (IOException | RuntimeException e) {
                complaints.add(endpoint.host() + ": " + rootMessage(e));
            }
        }
        String tried = complaints.isEmpty() ? "" : " (" + String.join("; ", complaints) + ")";
        String mend = tried.contains("Permission denied")
                ? "Join the docker group and log in again, or use rootless Docker."
                : "Start Docker or Podman, set DOCKER_HOST, or run scripts/setup.";
        throw new FixproofException(ErrorCode.ENGINE_UNAVAILABLE, "No container engine answers" + tried + ". " + mend);
    }

    Endpoint endpoint() {
        return endpoint;
    }

    DockerClient client() {
        DefaultDockerClientConfig config = DefaultDockerClientConfig.createDefaultConfigBuilder()
                .withDockerHost(endpoint.host().toString())
                .withApiVersion(version)
                .build();
        return DockerClientImpl.getInstance(
                config,
                new ApacheDockerHttpClient.Builder()
                        .dockerHost(endpoint.host())
                        .sslConfig(endpoint.tls())
                        .build());
    }

    Reply get(String path) {
        return call("GET", path, null);
    }

    Reply post(String path, @Nullable Object body) {
        return call("POST", path, body);
    }

    Reply delete(String path) {
        return call("DELETE", path, null);
    }

    /** The values of a stream of JSON, such as events. */
    List<JsonNode> getAll(String path) {
        try (Exchange exchange = Exchange.call(endpoint, "GET", "/v" + version + path, json(null))) {
            return Json.mapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(exchange.body())
                    .readAll();
        } catch (IOException | JacksonException e) {
            throw unreachable(e);
        }
    }

    /** Opens a call that turns into a process's standard streams. */
    Exchange hijack(String path, @Nullable Object body) {
        try {
            return Exchange.hijack(endpoint, "/v" + version + path, json(body));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    static String filters(Map<String, List<String>> filters) {
        return "filters=" + URLEncoder.encode(Json.mapper().writeValueAsString(filters), UTF_8);
    }

    private Reply call(String method, String path, @Nullable Object body) {
        try (Exchange exchange = Exchange.call(endpoint, method, "/v" + version + path, json(body))) {
            byte[] answer = exchange.body().readAllBytes();
            return new Reply(
                    exchange.status(),
                    exchange.header("Content-Type").contains("json")
                            ? Json.mapper().readTree(answer)
                            : Json.mapper().createObjectNode().put("message", new String(answer, UTF_8).strip()));
        } catch (IOException | RuntimeException e) {
            throw unreachable(e);
        }
    }

    private FixproofException unreachable(Exception cause) {
        String message = "The container engine at %s stopped answering: %s";
        return new FixproofException(
                ErrorCode.ENGINE_UNAVAILABLE, message.formatted(endpoint.host(), rootMessage(cause)), cause);
    }

    private static String rootMessage(Exception failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        return root instanceof ClosedChannelException ? "no answer within a minute" : String.valueOf(root.getMessage());
    }

    private static byte[] json(@Nullable Object body) {
        return body == null ? new byte[0] : Json.mapper().writeValueAsBytes(body);
    }
}
