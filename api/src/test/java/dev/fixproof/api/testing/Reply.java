package dev.fixproof.api.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import java.io.ByteArrayInputStream;
import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the service answered. */
public record Reply(HttpResponse<byte[]> response) {

    public int status() {
        return response.statusCode();
    }

    public Reply expect(int status) {
        assertThat(status()).as("%s answered %s", response.request(), body()).isEqualTo(status);
        return this;
    }

    /** Asserts a problem of that status and type, and returns its detail. */
    public String problem(int status, String slug) {
        assertThat(expect(status).text("type")).isEqualTo("urn:fixproof:problem:" + slug);
        return text("detail");
    }

    public String body() {
        return new String(response.body(), UTF_8);
    }

    public JsonNode json() {
        return Json.mapper().readTree(response.body());
    }

    /** A field, or a path such as {@code error/cause}; null if it is null or absent. */
    public String text(String path) {
        return textOf(json().at("/" + path));
    }

    public String id() {
        assertThat(status()).as(body()).isLessThan(300);
        return text("id");
    }

    /** That field of each item of a list. */
    public List<String> each(String path) {
        return expect(200)
                .json()
                .get("items")
                .valueStream()
                .map(item -> textOf(item.at("/" + path)))
                .toList();
    }

    public Tree tree() {
        return Archives.read(new ByteArrayInputStream(expect(200).response.body()));
    }

    private static String textOf(JsonNode node) {
        return node.isNull() || node.isMissingNode() ? null : node.isValueNode() ? node.asString() : node.toString();
    }
}
