package dev.fixproof.api.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.standin.LocalServer.Asked;
import dev.fixproof.api.standin.LocalServer.Said;
import dev.fixproof.core.json.Json;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for the repository acme/shop on GitHub, after its REST and GraphQL references. Its pages hold two items. */
public final class FakeGitHub implements AutoCloseable {
    public static final String TOKEN = "ghs_test1234";

    private static final String ROOT = "/api/v3/repos/acme/shop";
    private static final int PAGE = 2;

    private record Commit(String tree, List<String> parents) {}

    private record File(String mode, String blob) {}

    private final Map<String, String> blobs = new HashMap<>();
    private final Map<String, Map<String, File>> trees = new HashMap<>();
    private final Map<String, Commit> commits = new HashMap<>();
    private final Map<String, String> branches = new HashMap<>();
    private final List<ObjectNode> pulls = new ArrayList<>();
    private final List<JsonNode> comments = new ArrayList<>();
    private final Map<String, Said> refusals = new HashMap<>();
    private final Set<String> lostAnswers = new HashSet<>();
    private Function<Map<String, String>, List<String>> conclusions = files -> List.of();
    private PublicKey appKey;
    private final LocalServer server = new LocalServer(this::serve);

    public String apiUrl() {
        return server.url() + "/api/v3";
    }

    /** Commits exactly these paths and contents, in turn, to a branch. */
    public synchronized String push(String branch, String... files) {
        Map<String, File> tree = new TreeMap<>();
        for (int i = 0; i < files.length; i += 2) {
            tree.put(files[i], new File(files[i].endsWith(".sh") ? "100755" : "100644", blob(files[i + 1])));
        }
        branches.put(
                branch,
                commit(tree(tree), Stream.ofNullable(branches.get(branch)).toList()));
        return branches.get(branch);
    }

    /** Says, from a commit's files, how each of its check runs stands: a conclusion, or {@code in_progress}. */
    public synchronized void checks(Function<Map<String, String>, List<String>> byFiles) {
        conclusions = byFiles;
    }

    public synchronized void installApp(PublicKey key) {
        appKey = key;
    }

    /** Refuses the next such call, as in {@code POST /pulls}. */
    public synchronized void refuseOnce(String call, Said refusal) {
        refusals.put(call, refusal);
    }

    /** Carries the next such call out, and then answers 502. */
    public synchronized void loseAnswerOnce(String call) {
        lostAnswers.add(call);
    }

    public synchronized List<ObjectNode> pulls() {
        return List.copyOf(pulls);
    }

    public synchronized Map<String, String> branches() {
        return Map.copyOf(branches);
    }

    public synchronized List<String> comments() {
        return comments.stream().map(comment -> comment.path("body").asString()).toList();
    }

    public synchronized List<String> parents(String commit) {
        return commits.get(commit).parents();
    }

    /** Each file's mode and content, by path. */
    public synchronized Map<String, String> files(String commit) {
        Map<String, String> files = new TreeMap<>();
        trees.get(commits.get(commit).tree())
                .forEach((path, file) -> files.put(path, file.mode() + " " + blobs.get(file.blob())));
        return files;
    }

    public List<Asked> asked() {
        return server.asked();
    }

    private synchronized Said serve(Asked asked) {
        String call = asked.method() + " " + asked.uri().getPath().replace(ROOT, "");
        String token = asked.headers().getOrDefault("authorization", "").replace("Bearer ", "");
        if (call.equals("GET /installation") || call.equals("POST /api/v3/app/installations/7/access_tokens")) {
            return isAppsJwt(token)
                    ? Said.of(200, Map.of("id", 7, "token", TOKEN))
                    : error(401, "A JSON web token could not be decoded");
        }
        if (!token.equals(TOKEN)) {
            return error(401, "Bad credentials");
        }
        if (refusals.containsKey(call)) {
            return refusals.remove(call);
        }
        Said said = route(call, asked);
        return lostAnswers.remove(call) ? Said.of(502, "Bad Gateway") : said;
    }

    private Said route(String call, Asked asked) {
        JsonNode body = asked.json();
        String last = call.substring(call.lastIndexOf('/') + 1);
        String branch = call.replaceFirst(".*/heads/", "");
        return switch (call.replaceFirst("/heads/.*", "/heads").replaceAll("/([0-9a-f]{40}|\\d+)\\b", "/*")) {
            case "GET " -> Said.of(200, Map.of("default_branch", "main"));
            case "GET /commits" ->
                Said.of(
                        200,
                        Stream.iterate(branches.get(query(asked, "sha")), Objects::nonNull, id -> parents(id).stream()
                                        .findFirst()
                                        .orElse(null))
                                .map(id -> Map.of(
                                        "sha",
                                        id,
                                        "commit",
                                        Map.of(
                                                "tree",
                                                Map.of("sha", commits.get(id).tree()))))
                                .toList());
            case "GET /git/commits/*" ->
                Said.of(
                        200,
                        Map.of(
                                "sha",
                                last,
                                "tree",
                                Map.of("sha", commits.get(last).tree())));
            case "GET /git/trees/*" ->
                Said.of(
                        200,
                        Map.of(
                                "truncated",
                                false,
                                "tree",
                                trees.get(last).entrySet().stream()
                                        .map(file -> Map.of(
                                                "path",
                                                file.getKey(),
                                                "type",
                                                "blob",
                                                "mode",
                                                file.getValue().mode(),
                                                "sha",
                                                file.getValue().blob()))
                                        .toList()));
            case "POST /git/blobs" ->
                made(blob(new String(
                        Base64.getDecoder().decode(body.path("content").asString()), UTF_8)));
            case "POST /git/trees" -> made(changedTree(body));
            case "POST /git/commits" ->
                made(commit(
                        body.path("tree").asString(),
                        body.path("parents")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList()));
            case "GET /git/ref/heads" ->
                branches.containsKey(branch)
                        ? Said.of(200, Map.of("object", Map.of("sha", branches.get(branch))))
                        : error(404, "Not Found");
            case "POST /git/refs" ->
                branches.putIfAbsent(
                                        body.path("ref").asString().replace("refs/heads/", ""),
                                        body.path("sha").asString())
                                == null
                        ? Said.of(201, body)
                        : error(422, "Reference already exists");
            case "PATCH /git/refs/heads" -> advance(branch, body.path("sha").asString());
            case "GET /pulls" ->
                page(
                        asked,
                        null,
                        pulls.stream()
                                .filter(pull -> query(asked, "head")
                                        .equals("acme:" + pull.at("/head/ref").asString()))
                                .map(this::current)
                                .toList());
            case "POST /pulls" -> open(body);
            case "GET /pulls/*" -> Said.of(200, current(pulls.get(Integer.parseInt(last) - 1)));
            case "PATCH /pulls/*" ->
                Said.of(200, pulls.get(Integer.parseInt(last) - 1).setAll(body.asObject()));
            case "GET /issues/*/comments" -> page(asked, null, comments);
            case "POST /issues/*/comments" -> Said.of(201, Map.of("id", comments.add(body)));
            case "GET /commits/*/check-suites" ->
                page(asked, "check_suites", List.of(Map.of("status", "queued", "latest_check_runs_count", 0)));
            case "GET /commits/*/check-runs" -> page(asked, "check_runs", runs(call.split("/", -1)[2]));
            case "GET /commits/*/status" -> Said.of(200, Map.of("state", "pending", "statuses", List.of()));
            case "POST /api/graphql" -> markReady(body);
            default -> error(404, "Not Found");
        };
    }

    private List<?> runs(String commit) {
        List<String> states = conclusions.apply(files(commit));
        return IntStream.range(0, states.size())
                .mapToObj(i -> states.get(i).equals("in_progress")
                        ? Map.of("name", "job " + i, "status", "in_progress")
                        : Map.of(
                                "name",
                                "job " + i,
                                "status",
                                "completed",
                                "conclusion",
                                states.get(i),
                                "output",
                                Map.of("summary", "a check's own output")))
                .toList();
    }

    private Said advance(String branch, String commit) {
        if (!parents(commit).contains(branches.get(branch))) {
            return error(422, "Update is not a fast forward");
        }
        branches.put(branch, commit);
        return Said.of(200, Map.of());
    }

    private Said open(JsonNode body) {
        ObjectNode pull = body.asObject()
                .deepCopy()
                .put("number", pulls.size() + 1)
                .put("node_id", "PR_" + pulls.size())
                .put("state", "open")
                .put("html_url", "https://git.example/acme/shop/pull/1");
        pull.putObject("head").set("ref", body.path("head"));
        pulls.add(pull);
        return Said.of(201, current(pull));
    }

    private JsonNode current(ObjectNode pull) {
        pull.withObjectProperty("head")
                .put("sha", branches.get(pull.at("/head/ref").asString()));
        return pull;
    }

    private Said markReady(JsonNode body) {
        assertThat(body.path("query").asString()).contains("markPullRequestReadyForReview");
        pulls.get(Integer.parseInt(body.at("/variables/id").asString().replace("PR_", "")))
                .put("draft", false);
        return Said.of(200, Map.of("data", Map.of()));
    }

    private Said page(Asked asked, String key, List<?> items) {
        int page = Integer.parseInt(requireNonNullElse(query(asked, "page"), "1"));
        List<?> part = items.subList((page - 1) * PAGE, Math.min(items.size(), page * PAGE));
        String next = "<%s%s?page=%d>; rel=\"next\""
                .formatted(server.url(), asked.uri().getPath(), page + 1);
        return new Said(
                200,
                key == null ? part : Map.of(key, part),
                page * PAGE < items.size() ? Map.of("Link", next) : Map.of());
    }

    private static String query(Asked asked, String name) {
        return Arrays.stream(requireNonNullElse(asked.uri().getQuery(), "").split("&", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst()
                .orElse(null);
    }

    private String changedTree(JsonNode body) {
        Map<String, File> tree = new TreeMap<>(trees.get(body.path("base_tree").asString()));
        body.path("tree")
                .forEach(entry -> tree.compute(
                        entry.path("path").asString(),
                        (path, old) -> entry.path("sha").isNull()
                                ? null
                                : new File(
                                        entry.path("mode").asString(),
                                        entry.path("sha").asString())));
        return tree(tree);
    }

    private String blob(String text) {
        String id = DigestUtils.sha1Hex("blob " + text.getBytes(UTF_8).length + "\0" + text);
        blobs.put(id, text);
        return id;
    }

    private String tree(Map<String, File> files) {
        String id = DigestUtils.sha1Hex(files.toString());
        trees.put(id, files);
        return id;
    }

    private String commit(String tree, List<String> parents) {
        String id = DigestUtils.sha1Hex(UUID.randomUUID().toString());
        commits.put(id, new Commit(tree, parents));
        return id;
    }

    private boolean isAppsJwt(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(appKey);
            signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
            JsonNode claims = Json.mapper().readTree(Base64.getUrlDecoder().decode(parts[1]));
            return signature.verify(Base64.getUrlDecoder().decode(parts[2]))
                    && claims.path("exp").asLong() <= Instant.now().getEpochSecond() + 600;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static Said made(String id) {
        return Said.of(201, Map.of("sha", id));
    }

    public static Said error(int status, String message) {
        return Said.of(status, Map.of("message", message));
    }

    @Override
    public void close() {
        server.close();
    }
}
