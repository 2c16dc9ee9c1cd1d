package dev.fixproof.core.kit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One HTTP request, with at most one of {@code form}, {@code json} and {@code body}.
 *
 * @param path sent byte for byte
 * @param expect what must hold of its response for the list that it is in to go on
 */
public record Request(
        String method,
        String path,
        List<Field> query,
        List<Field> headers,
        @Nullable List<Field> form,
        @Nullable JsonNode json,
        @Nullable String body,
        @Nullable Match expect) {

    /** A name and its value. A name may come more than once. */
    public record Field(String name, String value) {}

    String firstSegment() {
        return path.replaceFirst("^(https?://[^/]*)?/*", "").split("[/?#;]", 2)[0];
    }
}
