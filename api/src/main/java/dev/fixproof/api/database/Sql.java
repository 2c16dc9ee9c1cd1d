package dev.fixproof.api.database;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A statement under construction. Its text is always ours; whatever a caller sent goes in as a parameter. */
public final class Sql {
    private final StringBuilder text = new StringBuilder();
    private final List<@Nullable Object> parameters = new ArrayList<>();

    private Sql() {}

    /** Parameters are bound as {@link Rows} reads them: an enum as its word, a collection as an array of text, a record as JSON. */
    public static Sql of(String text, @Nullable Object... parameters) {
        return new Sql().then(text, parameters);
    }

    public Sql then(String more, @Nullable Object... values) {
        text.append(more).append(' ');
        for (Object value : values) {
            parameters.add(value == null ? null : bound(value));
        }
        return this;
    }

    /** Adds a condition with one parameter, unless the value is null, blank or an empty collection. */
    public Sql andIfGiven(String condition, @Nullable Object value) {
        boolean absent = value == null
                || (value instanceof String string && string.isBlank())
                || (value instanceof Collection<?> values && values.isEmpty());
        return absent ? this : then("and " + condition, value);
    }

    public JdbcClient.StatementSpec on(JdbcClient jdbc) {
        return jdbc.sql(text.toString()).params(parameters);
    }

    /** One page, from the highest value of an identity column down. The statement must end in its conditions. */
    public <T> Page<T> newestFirst(
            JdbcClient jdbc, RowMapper<T> rows, Paging paging, String column, ToLongFunction<T> seq) {
        andIfGiven(column + " < ?", paging.afterNumber());
        return page(jdbc, rows, paging, column + " desc", row -> Long.toString(seq.applyAsLong(row)));
    }

    public <T> Page<T> oldestFirst(
            JdbcClient jdbc, RowMapper<T> rows, Paging paging, String column, ToLongFunction<T> seq) {
        andIfGiven(column + " > ?", paging.afterNumber());
        return page(jdbc, rows, paging, column, row -> Long.toString(seq.applyAsLong(row)));
    }

    /** One page in any order. The conditions must already skip what lies before {@link Paging#after()}. */
    public <T> Page<T> page(JdbcClient jdbc, RowMapper<T> rows, Paging paging, String order, Function<T, String> key) {
        then("order by " + order + " limit " + (paging.size() + 1));
        return Page.of(on(jdbc).query(rows).list(), paging, key);
    }

    private static Object bound(Object value) {
        if (value instanceof Enum<?> word) {
            return Words.of(word);
        }
        if (value instanceof Instant time) {
            return time.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Collection<?> values) {
            return values.stream().map(item -> bound(item).toString()).toArray(String[]::new);
        }
        return value instanceof Record ? Json.mapper().writeValueAsString(value) : value;
    }
}
