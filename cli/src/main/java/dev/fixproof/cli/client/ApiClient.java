package dev.fixproof.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.MissingNode;

/**
 * Calls the REST API, from any thread. Paths are relative to {@code /api/v1}, and an empty answer is a missing node. A
 * refusal is an {@link ApiException} with the server's own explanation; a busy server is first asked again.
 */
public final class ApiClient implements AutoCloseable {
    /** The most items that the server puts on one page. */
    public static final int LARGEST_PAGE = 500;

    private static final int CONNECTIONS = 16;
    private static final int LONGEST_PROBLEM = 64 << 10;

    private final String server;
    private final String token;
    private final CloseableHttpClient http;

    /** Writes a request's body, again if the request is retried. */
    @FunctionalInterface
    public interface Upload {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Reads an answer's body as it arrives. */
    @FunctionalInterface
    public interface Download<T> {
        T readFrom(InputStream in) throws IOException;
    }

    public ApiClient(String url, String token) {
        this.server = checked(url).replaceFirst("(/api/v1)?/*$", "");
        this.token = token;
        this.http = HttpClients.custom()
                .useSystemProperties()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnPerRoute(CONNECTIONS)
                        // Loading the trust store takes a fifth of a second, which plain HTTP need not pay.
                        .setTlsSocketStrategy((socket, host, port, attachment, context) ->
                                DefaultClientTlsStrategy.createSystemDefault()
                                        .upgrade(socket, host, port, attachment, context))
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofSeconds(10))
                                .setSocketTimeout(Timeout.ofMinutes(10))
                                .build())
                        .build())
                .setRetryStrategy(new Retries())
                .disableRedirectHandling()
                .disableCookieManagement()
                .setUserAgent("fixproof-cli")
                .build();
    }

    /** Puts each value, percent-encoded, in the place of a {@code {}}: {@code path("/findings/{}", id)}. */
    public static String path(String template, Object... values) {
        String path = template;
        for (Object value : values) {
            path = path.replaceFirst("\\{}", encode(value));
        }
        return path;
    }

    /** Adds a query parameter to a path, unless its value is null. */
    public static String with(String path, String name, @Nullable Object value) {
        return value == null ? path : path + (path.contains("?") ? '&' : '?') + name + '=' + encode(value);
    }

    /** The server's address, without a slash at its end. */
    public String server() {
        return server;
    }

    public JsonNode get(String path) {
        return call("GET", path, null, this::json);
    }

    public JsonNode post(String path, Object body) {
        return send("POST", path, body);
    }

    public JsonNode put(String path, Object body) {
        return send("PUT", path, body);
    }

    /** Streams a source or a kit as an archive. */
    public JsonNode put(String path, Tree files) {
        return upload("PUT", path, "application/gzip", out -> Archives.write(files, out));
    }

    public JsonNode delete(String path) {
        return call("DELETE", path, null, this::json);
    }

    /** Sends a value as JSON. */
    public JsonNode send(String method, String path, Object body) {
        byte[] bytes = Json.mapper().writeValueAsBytes(body);
        return call(method, path, new ByteArrayEntity(bytes, ContentType.APPLICATION_JSON), this::json);
    }

    /** Streams a body of any size. */
    public JsonNode upload(String method, String path, String mediaType, Upload body) {
        return call(
                method, path, new EntityTemplate(-1, ContentType.create(mediaType), null, body::writeTo), this::json);
    }

    public <T> T download(String path, Download<T> reader) {
        return call("GET", path, null, reader);
    }

    /** Hands over every item of a list, page after page. */
    public void list(String path, Consumer<JsonNode> each) {
        list(path, Long.MAX_VALUE, each);
    }

    public void list(String path, long most, Consumer<JsonNode> each) {
        String cursor = null;
        long left = most;
        do {
            JsonNode page = get(with(path, "cursor", cursor));
            page.path("items").valueStream().limit(left).forEach(each);
            left -= page.path("items").size();
            cursor = page.hasNonNull("next") ? page.path("next").asString() : null;
        } while (cursor != null && left > 0);
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }

    private <T> T call(String method, String path, @Nullable HttpEntity body, Download<T> reader) {
        ClassicHttpRequest request = new BasicClassicHttpRequest(method, URI.create(server + "/api/v1" + path));
        request.setHeader("Authorization", "Bearer " + token);
        if (method.equals("POST")) {
            request.setHeader("Idempotency-Key", UUID.randomUUID());
        }
        if (body != null) {
            request.setEntity(body);
            if (body.getContentLength() < 0) {
                request.setHeader("Expect", "100-continue");
            }
        }
        try {
            return http.execute(request, response -> {
                HttpEntity answer = response.getEntity();
                InputStream content = answer == null ? InputStream.nullInputStream() : answer.getContent();
                if (response.getCode() >= 300) {
                    throw refusal(response, content);
                }
                return reader.readFrom(content);
            });
        } catch (IOException e) {
            throw new FixproofException(
                    ErrorCode.INTERNAL,
                    "No answer from %s (%s). Check FIXPROOF_URL, and that the server is running."
                            .formatted(server, e.getMessage()),
                    e);
        }
    }

    private JsonNode json(InputStream in) throws IOException {
        try {
            // Money stays decimal.
            return Json.mapper()
                    .reader(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(in.readAllBytes());
        } catch (JacksonException e) {
            throw new FixproofException(
                    ErrorCode.INTERNAL, server + " does not answer in JSON. Is FIXPROOF_URL a Fixproof server?", e);
        }
    }

    private ApiException refusal(ClassicHttpResponse response, InputStream content) throws IOException {
        JsonNode problem;
        try {
            problem = Json.mapper().readTree(content.readNBytes(LONGEST_PROBLEM));
        } catch (JacksonException notAProblem) {
            problem = MissingNode.getInstance();
        }
        int status = response.getCode();
        String detail = problem.hasNonNull("detail")
                ? problem.path("detail").asString()
                : "%s answered with HTTP %d. Is FIXPROOF_URL a Fixproof server?".formatted(server, status);
        boolean mayPass = status >= 500 || response.containsHeader("Retry-After");
        return new ApiException(status, mayPass, status == 401 ? detail + " Check FIXPROOF_TOKEN." : detail);
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20");
    }

    private static String checked(String url) {
        String mend = "FIXPROOF_URL must be an address such as http://127.0.0.1:8080, not '%s'.".formatted(url);
        try {
            URI uri = new URI(url);
            if (uri.getAuthority() == null || !url.matches("(?i)https?://[^?#@]+")) {
                throw new FixproofException(ErrorCode.INVALID_INPUT, mend);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new FixproofException(ErrorCode.INVALID_INPUT, mend, e);
        }
    }
}
