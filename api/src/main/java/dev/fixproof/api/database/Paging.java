package dev.fixproof.api.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page of a list is wanted. The cursor holds the sort key of the last item of the page before. */
public record Paging(
        @Parameter(description = "Items a page: 50, at most 500") @Nullable
        Integer limit,

        @Parameter(description = "The previous page's 'next'") @Nullable
        String cursor) {

    public static final Paging FIRST = new Paging(null, null);
    public static final Paging LARGEST = new Paging(500, null);

    public Paging {
        Input.range("limit", limit, 1, 500);
    }

    public int size() {
        return requireNonNullElse(limit, 50);
    }

    public @Nullable String after() {
        return after(key -> key);
    }

    /** The key, as read by a parser that throws {@link IllegalArgumentException} on one that it did not write. */
    public <K> @Nullable K after(Function<String, K> parser) {
        if (cursor == null || cursor.isEmpty()) {
            return null;
        }
        try {
            return parser.apply(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("'cursor' must be the 'next' of a page of this same list.");
        }
    }

    public @Nullable Long afterNumber() {
        return after(Long::valueOf);
    }
}
