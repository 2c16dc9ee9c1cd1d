package dev.fixproof.api.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor of the following page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Takes the rows of a query that asked for one more than the page holds. */
    public static <T> Page<T> of(List<T> rows, Paging paging, Function<T, String> key) {
        if (rows.size() <= paging.size()) {
            return new Page<>(rows, null);
        }
        List<T> items = rows.subList(0, paging.size());
        byte[] last = key.apply(items.get(items.size() - 1)).getBytes(UTF_8);
        return new Page<>(items, Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }

    /** Takes a whole list, for an order that only the whole decides. */
    public static <T> Page<T> within(List<T> all, Paging paging) {
        int from = (int) Math.max(0, Math.min(all.size(), Objects.requireNonNullElse(paging.afterNumber(), 0L)));
        return of(all.subList(from, all.size()), paging, last -> Integer.toString(from + paging.size()));
    }

    public <U> Page<U> map(Function<T, U> view) {
        return new Page<>(items.stream().map(view).toList(), next);
    }
}
