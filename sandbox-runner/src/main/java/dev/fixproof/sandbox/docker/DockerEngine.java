package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.core.LocalDirectorySSLConfig;
import com.github.dockerjava.httpclient5.ApacheDockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient.Request.Method;
import com.github.dockerjava.transport.SSLConfig;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.sandbox.stream.Background;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * An engine that answers, at the API version that it names. Cells are made with plain calls on docker-java's
 * transport, since its typed client takes longer to load than a proof takes to run.
 */
public final class DockerEngine {
    private static final int OLDEST_MINOR_VERSION = 40;

    private final Endpoint endpoint;
    private final DockerHttpClient http;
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

    private DockerEngine(Endpoint endpoint, DockerHttpClient http, String version) {
        this.endpoint = endpoint;
        this.http = http;
        this.version = version;
    }

    /** A typed client of the engine that the docker CLI would use. The caller closes it. */
    public static DockerClient find() {
        return locate(System.getenv()).client();
    }

    static DockerEngine locate(Map<String, String> env) {
        List<String> complaints = new ArrayList<>();
        for (Endpoint endpoint : Endpoint.candidates(env)) {
            DockerHttpClient http = transport(endpoint);
            try (DockerHttpClient.Response pong = http.execute(request(Method.GET, "/_ping", null))) {
                String version = pong.getHeader("Api-Version");
                if (version != null
                        && version.matches("1\\.\\d{1,3}")
                        && Integer.parseInt(version.substring(2)) >= OLDEST_MINOR_VERSION) {
                    return new DockerEngine(endpoint, http, version);
                }
                complaints.add(endpoint.host() + " is not Docker 20.10 or later");
            } catch (RuntimeException e) {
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
        // With no response timeout: a pull or a log may be quiet for long.
        return DockerClientImpl.getInstance(config, builder(endpoint).build());
    }

    Reply get(String path) {
        return call(Method.GET, path, null);
    }

    Reply post(String path, @Nullable Object body) {
        return call(Method.POST, path, body);
    }

    Reply delete(String path) {
        return call(Method.DELETE, path, null);
    }

    /** Opens a call that turns into a container's standard streams. */
    HijackedStream hijack(String path, @Nullable Object body) {
        try {
            return HijackedStream.open(endpoint, "/v" + version + path, json(body));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    static String filters(Map<String, List<String>> filters) {
        return "filters=" + URLEncoder.encode(Json.mapper().writeValueAsString(filters), UTF_8);
    }

    static @Nullable SSLConfig tls(Endpoint endpoint) {
        Path certificates = endpoint.certificates();
        return certificates == null ? null : Tls.of(certificates);
    }

    /** Of a stream of JSON values, such as events, the reply's body is an array. */
    Reply getAll(String path) {
        try (DockerHttpClient.Response response = http.execute(request(Method.GET, "/v" + version + path, null))) {
            List<JsonNode> values = Json.mapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(response.getBody())
                    .readAll();
            return new Reply(
                    response.getStatusCode(), Json.mapper().createArrayNode().addAll(values));
        } catch (RuntimeException e) {
            throw unreachable(e);
        }
    }

    private Reply call(Method method, String path, @Nullable Object body) {
        try (DockerHttpClient.Response response = http.execute(request(method, "/v" + version + path, body))) {
            return new Reply(response.getStatusCode(), parse(response.getBody().readAllBytes()));
        } catch (IOException | RuntimeException e) {
            throw unreachable(e);
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Json.mapper().readTree(body);
        } catch (JacksonException e) {
            return Json.mapper().createObjectNode().put("message", new String(body, UTF_8).strip());
        }
    }

    private FixproofException unreachable(Exception cause) {
        String message = "The container engine at %s stopped answering: %s";
        return new FixproofException(
                ErrorCode.ENGINE_UNAVAILABLE, message.formatted(endpoint.host(), rootMessage(cause)), cause);
    }

    private static String rootMessage(Exception failure) {
        return String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
    }

    private static DockerHttpClient.Request request(Method method, String path, @Nullable Object body) {
        // A connection that was kept would fail its next call after the engine restarts.
        DockerHttpClient.Request.Builder request =
                DockerHttpClient.Request.builder().method(method).path(path).putHeader("Connection", "close");
        if (body != null) {
            request.putHeader("Content-Type", "application/json").bodyBytes(json(body));
        }
        return request.build();
    }

    private static byte[] json(@Nullable Object body) {
        return body == null ? new byte[0] : Json.mapper().writeValueAsBytes(body);
    }

    private static DockerHttpClient transport(Endpoint endpoint) {
        return builder(endpoint).responseTimeout(Background.PATIENCE).build();
    }

    private static ApacheDockerHttpClient.Builder builder(Endpoint endpoint) {
        return new ApacheDockerHttpClient.Builder().dockerHost(endpoint.host()).sslConfig(tls(endpoint));
    }

    /** A class apart, so that the cryptography provider is loaded only for an engine that needs it. */
    private static final class Tls {
        static SSLConfig of(Path certificates) {
            return new LocalDirectorySSLConfig(certificates.toString());
        }
    }
}
