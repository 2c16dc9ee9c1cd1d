package dev.fixproof.api.github;

import static dev.fixproof.api.github.GitHubApi.encode;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that we ever do in a repository. Merging is not among it. */
final class Repository {
    /** A file in a commit. */
    record Entry(String mode, String blob) {}

    /** A commit, and its tree. */
    record Commit(String id, String tree) {}

    /** A pull request as GitHub has it. */
    record Pull(int number, String nodeId, String url, boolean open, boolean draft, String head) {
        static Pull from(JsonNode pull) {
            String url = pull.path("html_url").asString("");
            return new Pull(
                    pull.path("number").asInt(0),
                    pull.path("node_id").asString(""),
                    url.matches("https?://\\S{1,2000}") ? url : "",
                    pull.path("state").asString("").equals("open"),
                    pull.path("draft").asBoolean(false),
                    pull.at("/head/sha").asString(""));
        }
    }

    private final GitHubApi api;
    private final String owner;
    private final String root;

    Repository(GitHubApi api, String name) {
        this.api = api;
        this.owner = name.substring(0, name.indexOf('/'));
        this.root = "/repos/" + name;
    }

    String defaultBranch() {
        return api.get(root).path("default_branch").asString("");
    }

    List<Commit> latestCommits(String branch, int most) {
        return api.get(root + "/commits?sha=" + encode(branch) + "&per_page=" + most)
                .valueStream()
                .map(commit -> new Commit(id(commit), id(commit.at("/commit/tree"))))
                .toList();
    }

    Commit commit(String id) {
        return new Commit(id, id(api.get(root + "/git/commits/" + id).path("tree")));
    }

    /** Every file of a tree, by path. A listing that GitHub cuts short is taken a folder at a time. */
    Map<String, Entry> files(String tree) {
        JsonNode listing = api.get(root + "/git/trees/" + tree + "?recursive=1");
        boolean cut = listing.path("truncated").asBoolean(false);
        Map<String, Entry> files = new HashMap<>();
        for (JsonNode entry : (cut ? api.get(root + "/git/trees/" + tree) : listing).path("tree")) {
            String path = entry.path("path").asString("");
            String type = entry.path("type").asString("");
            if (type.equals("blob")) {
                files.put(path, new Entry(entry.path("mode").asString(""), id(entry)));
            } else if (cut && type.equals("tree")) {
                files(id(entry)).forEach((beneath, file) -> files.put(path + "/" + beneath, file));
            }
        }
        return files;
    }

    /** A tree like {@code base}, with these files written, and those that are empty removed. */
    String createTree(String base, Map<String, Optional<TreeFile>> changes) {
        List<ObjectNode> entries = new ArrayList<>();
        changes.forEach((path, file) -> entries.add(Json.mapper()
                .createObjectNode()
                .put("path", path)
                .put("type", "blob")
                .put("mode", file.map(Repository::mode).orElse("100644"))
                .put("sha", file.map(this::createBlob).orElse(null))));
        return id(api.send("POST", root + "/git/trees", Map.of("base_tree", base, "tree", entries)));
    }

    static String mode(TreeFile file) {
        return switch (file.kind()) {
            case REGULAR -> "100644";
            case EXECUTABLE -> "100755";
            case LINK -> "120000";
            case DIRECTORY -> "040000";
        };
    }

    private String createBlob(TreeFile file) {
        return id(api.send(
                "POST",
                root + "/git/blobs",
                Map.of("encoding", "base64", "content", Base64.getEncoder().encodeToString(file.bytes()))));
    }

    String createCommit(String message, String tree, List<String> parents) {
        return id(
                api.send("POST", root + "/git/commits", Map.of("message", message, "tree", tree, "parents", parents)));
    }

    Optional<String> head(String branch) {
        return api.find(root + "/git/ref/heads/" + branch).map(ref -> id(ref.path("object")));
    }

    void createBranch(String branch, String commit) {
        api.send("POST", root + "/git/refs", Map.of("ref", "refs/heads/" + branch, "sha", commit));
    }

    void advanceBranch(String branch, String commit) {
        api.send("PATCH", root + "/git/refs/heads/" + branch, Map.of("sha", commit, "force", false));
    }

    Optional<Pull> pullFrom(String branch) {
        return api.list(root + "/pulls?state=all&head=" + encode(owner + ":" + branch), "").stream()
                .findFirst()
                .map(Pull::from);
    }

    Pull pull(int number) {
        return Pull.from(api.get(root + "/pulls/" + number));
    }

    Pull openDraft(String branch, String base, String title, String body) {
        return Pull.from(api.send(
                "POST",
                root + "/pulls",
                Map.of("head", branch, "base", base, "title", title, "body", body, "draft", true)));
    }

    void describe(Pull pull, String body) {
        api.send("PATCH", root + "/pulls/" + pull.number(), Map.of("body", body));
    }

    /** Only GraphQL can do this. */
    void markReady(Pull pull) {
        api.graphQl(
                "mutation($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId } }",
                Map.of("id", pull.nodeId()));
    }

    /** Comments once for each key, however often it is tried. */
    void comment(int number, Object key, String text) {
        String path = root + "/issues/" + number + "/comments";
        String mark = "<!-- fixproof " + key + " -->";
        if (api.list(path, "").stream()
                .noneMatch(comment -> comment.path("body").asString("").contains(mark))) {
            api.send("POST", path, Map.of("body", text + "\n\n" + mark));
        }
    }

    Checks checks(String commit) {
        String path = root + "/commits/" + commit;
        return Checks.of(
                api.list(path + "/check-suites", "/check_suites"),
                api.list(path + "/check-runs", "/check_runs"),
                api.list(path + "/status", "/statuses"));
    }

    private static String id(JsonNode object) {
        String id = object.path("sha").asString("");
        if (!id.matches("[0-9a-f]{40}")) {
            throw Setback.forGood("GitHub's answer holds no git id. Check the API's address.");
        }
        return id;
    }
}
