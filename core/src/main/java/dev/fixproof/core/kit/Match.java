package dev.fixproof.core.kit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Conditions on an answer, all of which must hold.
 *
 * @param matches a regex, searched for in the body or stdout
 * @param header a regex by header name
 */
public record Match(
        @Nullable Integer status,
        List<String> contains,
        List<String> lacks,
        @Nullable String matches,
        Map<String, String> header,
        @Nullable Integer exit) {}
