package dev.fixproof.api.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** An HTTP server on loopback that records what it is asked. Stand-ins for outside services are built on it. */
public final class LocalServer implements AutoCloseable {
    /** A request, with its headers by lower-case name. */
    public record Asked(String method, URI uri, Map<String, String> headers, String body) {
        public JsonNode json() {
            return Json.mapper().readTree(body);
        }
    }

    /** A response. A body that is not text is sent as JSON. */
    public record Said(int status, Object body, Map<String, String> headers) {
        /** Closes the connection without an answer. */
        public static final Said HANG_UP = of(0, "");

        public static Said of(int status, Object body) {
            return new Said(status, body, Map.of());
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Asked> asked = new CopyOnWriteArrayList<>();

    public LocalServer(Function<Asked, Said> handler) {
        this("127.0.0.1", handler);
    }

    public LocalServer(String loopback, Function<Asked, Said> handler) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName(loopback), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> answer(exchange, handler));
        server.start();
    }

    private void answer(HttpExchange exchange, Function<Asked, Said> handler) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
            Asked request = new Asked(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    headers,
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            asked.add(request);
            Said said = handler.apply(request);
            if (said.equals(Said.HANG_UP)) {
                return;
            }
            byte[] body = said.body() instanceof String text
                    ? text.getBytes(UTF_8)
                    : Json.mapper().writeValueAsBytes(said.body());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            said.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(said.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    /** Holds a handler up until the latch opens, or the server closes. */
    public static void hold(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    public String url() {
        return "http://" + server.getAddress().getAddress().getHostAddress() + ":"
                + server.getAddress().getPort();
    }

    public List<Asked> asked() {
        return asked;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
