package dev.fixproof.api.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Visits pages as a browser with no script would: it keeps cookies and sends forms, but follows no redirect. */
public final class Visitor implements PageSession {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Map<String, String> cookies = new HashMap<>();
    private String url = TestService.url();

    /** Signed in as the token, by its one-time link. */
    public static Visitor of(Client token) {
        Visitor visitor = new Visitor();
        visitor.get(token.post("/sign-in-links", Map.of()).expect(201).text("url"))
                .expect(303);
        return visitor;
    }

    @Override
    public Client signIn(Client token) {
        Visitor visitor = of(token);
        String csrf = visitor.csrf();
        return token.as(null).with("Cookie", visitor.cookieHeader()).with("X-CSRF-TOKEN", csrf);
    }

    /** Goes on at another replica, with the same cookies. */
    public Visitor at(String replica) {
        url = replica;
        return this;
    }

    /** Takes a path or a whole address, then headers and their values in turn. */
    public Reply get(String path, String... headers) {
        return send(request(path, headers));
    }

    public Document page(String path) {
        return Jsoup.parse(get(path).expect(200).body());
    }

    /** Sends fields and their values in turn, with the CSRF token. */
    public Reply submit(String path, String... fields) {
        return post(path, csrf(), fields);
    }

    public Reply post(String path, String csrf, String... fields) {
        StringJoiner form = new StringJoiner("&").add("_csrf=" + csrf);
        for (int i = 0; i < fields.length; i += 2) {
            form.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
        }
        return send(request(path, "Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form.toString())));
    }

    public String csrf() {
        return page("/sign-in").selectFirst("[name=_csrf]").val();
    }

    public boolean isSignedIn() {
        return get("/account").status() == 200;
    }

    public String cookieHeader() {
        return cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
    }

    public static String header(Reply reply, String name) {
        return reply.response().headers().firstValue(name).orElse(null);
    }

    private HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(path.startsWith("/") ? url + path : path));
        if (!cookies.isEmpty()) {
            request.header("Cookie", cookieHeader());
        }
        return headers.length == 0 ? request : request.headers(headers);
    }

    private Reply send(HttpRequest.Builder request) {
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            for (String header : response.headers().allValues("Set-Cookie")) {
                HttpCookie cookie = HttpCookie.parse(header).get(0);
                cookies.compute(cookie.getName(), (name, old) -> cookie.getMaxAge() == 0 ? null : cookie.getValue());
            }
            return new Reply(response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
