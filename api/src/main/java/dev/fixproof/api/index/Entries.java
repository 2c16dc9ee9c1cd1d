package dev.fixproof.api.index;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.database.Sql;
import dev.fixproof.core.json.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The statements on the Index's entries. Each needs a transaction. */
@Component
class Entries {
    private static final Map<String, Batch.Result> RESULTS =
            Arrays.stream(Batch.Result.values()).collect(Collectors.toMap(Words::of, result -> result));

    /** What names a row of the Index. */
    record Key(String fixer, @Nullable String group) {}

    /** What one row is worked out from. */
    static final class Sides {
        final Side blind = new Side();
        final Side sighted = new Side();
    }

    /** The attempts whose authors could read the kit, or those whose authors could not. */
    static final class Side {
        final List<Batch> batches = new ArrayList<>();
        long verifiedFixes;

        Figures figures() {
            return Figures.of(batches, verifiedFixes);
        }
    }

    private final JdbcClient jdbc;

    Entries(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** One statement, so that the attempts and the fixes are those of one moment. A row with no result counts fixes. */
    Map<Key, Sides> count(Caller caller, IndexQuery query) {
        Map<Key, Sides> rows = new HashMap<>();
        RowCallbackHandler collect = row -> {
            Sides sides = rows.computeIfAbsent(key(row), key -> new Sides());
            Side side = row.getBoolean("could_read_kit") ? sides.sighted : sides.blind;
            if (row.getString("result") == null) {
                side.verifiedFixes = row.getLong("size");
            } else {
                side.batches.add(batch(row));
            }
        };
        // The planner can't tell how few the groups are, and would sort every entry to find them.
        jdbc.sql("select set_config('enable_sort', 'off', true), set_config('work_mem', '32MB', true)")
                .query()
                .singleRow();
        chosen(caller, query).then("""
                        select fixer, part, could_read_kit, result, reasons, alert_closed, first_attempt,
                               count(*) as size, count(cost_usd) as priced, sum(cost_usd) as cost_usd
                        from chosen group by 1, 2, 3, 4, 5, 6, 7
                        union all
                        select fixer, part, could_read_kit, null, null, null, null, count(*), null, null
                        from (select distinct fixer, part, could_read_kit, finding_id from chosen
                              where result in ('verified', 'verified-by-lockfile')) fixes
                        group by 1, 2, 3""").on(jdbc).query(collect);
        return rows;
    }

    Map<Key, List<String>> projects(Caller caller, IndexQuery query) {
        Map<Key, List<String>> projects = new HashMap<>();
        RowCallbackHandler collect = row ->
                projects.computeIfAbsent(key(row), key -> new ArrayList<>()).add(row.getString("project"));
        chosen(caller, query)
                .then("select distinct fixer, part, project from chosen")
                .on(jdbc)
                .query(collect);
        return projects;
    }

    boolean has(String fixer) {
        return Sql.of("select exists (select from index_entries where fixer = ?)", fixer)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    private static Sql chosen(Caller caller, IndexQuery query) {
        String part = query.by() == null ? "null::text" : Words.of(query.by());
        return Sql.of("with chosen as not materialized (select *, " + part + " as part from index_entries where true")
                .andIfGiven("project = any(?)", caller.projects())
                .andIfGiven("project = ?", query.project())
                .andIfGiven("quarter = ?", query.quarter())
                .andIfGiven("cwe = ?", query.cwe())
                .andIfGiven("fixer = ?", query.fixer())
                .then(")");
    }

    private static Key key(ResultSet row) throws SQLException {
        return new Key(row.getString("fixer"), row.getString("part"));
    }

    private static Batch batch(ResultSet row) throws SQLException {
        String reasons = row.getString("reasons");
        return new Batch(
                Objects.requireNonNull(RESULTS.get(row.getString("result"))),
                reasons.isEmpty() ? List.of() : List.of(reasons.split(" ", -1)),
                row.getObject("alert_closed", Boolean.class),
                row.getBoolean("first_attempt"),
                row.getLong("size"),
                row.getLong("priced"),
                row.getBigDecimal("cost_usd"));
    }
}
