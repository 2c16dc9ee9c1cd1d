package dev.fixproof.api.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.destination.Reply;
import dev.fixproof.core.json.Json;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** GitHub's REST and GraphQL APIs under one credential: its errors, paging and rate limits. */
final class GitHubApi {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int LONGEST_ANSWER_BYTES = 16 << 20;
    private static final int MOST_PAGES = 50;
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^<>]+)>;\\s*rel=\"next\"");

    private final Destinations destinations;
    private final Call.ChosenBy chosenBy;
    private final String apiUrl;
    private final String token;

    /** Until when a rate limit bars this credential. Every pull request that uses it shares this. */
    private final AtomicReference<Instant> barredUntil;

    GitHubApi(
            Destinations destinations,
            Call.ChosenBy chosenBy,
            String apiUrl,
            String token,
            AtomicReference<Instant> barredUntil) {
        this.destinations = destinations;
        this.chosenBy = chosenBy;
        this.apiUrl = apiUrl;
        this.token = token;
        this.barredUntil = barredUntil;
    }

    static String encode(String value) {
        return UriUtils.encode(value, UTF_8).replace("%2F", "/");
    }

    JsonNode get(String path) {
        return body("GET", path, exchange("GET", apiUrl + path, null));
    }

    Optional<JsonNode> find(String path) {
        Reply reply = exchange("GET", apiUrl + path, null);
        return reply.status() == 404 ? Optional.empty() : Optional.of(body("GET", path, reply));
    }

    JsonNode send(String method, String path, Map<String, ?> content) {
        return body(method, path, exchange(method, apiUrl + path, Json.mapper().writeValueAsString(content)));
    }

    /** Every item of every page. {@code items} points to the list within a page, and is empty if the page is one. */
    List<JsonNode> list(String path, String items) {
        List<JsonNode> all = new ArrayList<>();
        String url = apiUrl + path + (path.contains("?") ? "&" : "?") + "per_page=100";
        for (int page = 0; page < MOST_PAGES; page++) {
            Reply reply = exchange("GET", url, null);
            JsonNode list = body("GET", path, reply).at(items);
            if (!list.isArray()) {
                throw Setback.forNow("GitHub's answer to GET %s holds no list.".formatted(path), Duration.ZERO);
            }
            list.forEach(all::add);
            Matcher next = NEXT_PAGE.matcher(reply.header("link"));
            if (!next.find()) {
                return all;
            }
            url = next.group(1);
            if (!url.regionMatches(true, 0, apiUrl + "/", 0, apiUrl.length() + 1)) {
                throw Setback.forGood("GitHub's next page lies at another address, which is not given the token.");
            }
        }
        throw Setback.forGood("GET %s has more than %d pages.".formatted(path, MOST_PAGES));
    }

    /** GraphQL reports its errors, a spent rate limit among them, with status 200. */
    JsonNode graphQl(String query, Map<String, String> variables) {
        String url = apiUrl.replaceFirst("/v3$", "") + "/graphql";
        Reply reply =
                exchange("POST", url, Json.mapper().writeValueAsString(Map.of("query", query, "variables", variables)));
        JsonNode answer = body("POST", "/graphql", reply);
        JsonNode error = answer.path("errors").path(0);
        if (error.path("type").asString("").startsWith("RATE_LIMIT")) {
            throw bar(reply);
        }
        if (!error.isMissingNode()) {
            throw Setback.forGood("GitHub refused a change: " + said(error));
        }
        return answer.path("data");
    }

    private Reply exchange(String method, String url, @Nullable String json) {
        Duration barred = Duration.between(Instant.now(), barredUntil.get());
        if (!barred.isNegative()) {
            throw Setback.forNow("GitHub's rate limit is spent.", barred);
        }
        Map<String, String> headers = Map.of(
                "Authorization",
                "Bearer " + token,
                "Accept",
                "application/vnd.github+json",
                "X-GitHub-Api-Version",
                "2022-11-28");
        try {
            return destinations.send(
                    new Call(chosenBy, method, URI.create(url), headers, json, TIMEOUT, LONGEST_ANSWER_BYTES));
        } catch (NoReply e) {
            throw e.why() == NoReply.Why.FORBIDDEN
                    ? Setback.forGood(e.getMessage())
                    : Setback.forNow("GitHub did not answer. " + e.getMessage(), Duration.ZERO);
        }
    }

    private JsonNode body(String method, String path, Reply reply) {
        JsonNode body = reply.json();
        if (reply.succeeded() && !body.isMissingNode()) {
            return body;
        }
        String said = said(body) + " " + said(body.path("errors").path(0));
        if (reply.status() == 429
                || (reply.status() == 403
                        && (isSpent(reply) || !reply.retryAfter().isZero() || said.contains("rate limit")))) {
            throw bar(reply);
        }
        String message = "GitHub answered %d to %s %s. %s"
                .formatted(reply.status(), method, path, said)
                .strip();
        if (reply.status() >= 500 || reply.status() == 409 || said.contains("already exists")) {
            throw Setback.forNow(message, reply.retryAfter());
        }
        throw Setback.forGood(message);
    }

    /** In the order that GitHub asks: Retry-After, then the limit's reset, and otherwise a minute. */
    private Setback bar(Reply reply) {
        Duration pause = reply.retryAfter();
        if (pause.isZero()) {
            long untilReset = NumberUtils.toLong(reply.header("x-ratelimit-reset"))
                    - Instant.now().getEpochSecond();
            pause = Duration.ofSeconds(isSpent(reply) ? Math.max(1, Math.min(untilReset + 1, 3601)) : 60);
        }
        barredUntil.set(Instant.now().plus(pause));
        return Setback.forNow("GitHub's rate limit is spent.", pause);
    }

    private static boolean isSpent(Reply reply) {
        return reply.header("x-ratelimit-remaining").equals("0");
    }

    private static String said(JsonNode error) {
        return StringUtils.abbreviate(error.path("message").asString("").replace('\0', ' '), 300);
    }
}
