package dev.fixproof.api.report;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * The SQL of one import. Row-level security forbids COPY, so rows go in as arrays, one for each column. Updates are
 * upserts too, since a join would be planned on statistics that know nothing of a new tenant's rows.
 */
final class FindingRows {
    private static final int BATCH_BYTES = 4 << 20;
    private static final int FETCH_SIZE = 10_000;

    private static final String UPSERT = """
            insert into findings (project, branch, tool, category, identity, state, content_hash, %1$s)
            select ?, ?, tool, category, identity, state, content_hash::bigint, %2$s
            from unnest(%3$s) as alert (tool, category, identity, state, content_hash, %1$s)
            on conflict (tenant_id, project, tool, branch, identity) do update
            set state = excluded.state, content_hash = excluded.content_hash, updated_at = now(), %4$s
            returning id""".formatted(
                    eachColumn(column -> column),
                    eachColumn(column -> switch (column) {
                        case "request" -> "request::json";
                        case "line" -> "line::integer";
                        case "fixed_versions" -> "string_to_array(fixed_versions, ',')";
                        case "alert_changed_at" -> "alert_changed_at::timestamptz";
                        default -> column;
                    }),
                    String.join(", ", Collections.nCopies(5 + Row.CONTENT.size(), "?::text[]")),
                    eachColumn(column -> column + " = excluded." + column));

    private final JdbcTemplate jdbc;
    private final String project;
    private final String branch;
    private final Consumer<List<UUID>> announceOpened;
    private final List<Row> opening = new ArrayList<>();
    private final List<Row> changing = new ArrayList<>();
    private int pendingBytes;

    FindingRows(JdbcTemplate jdbc, String project, String branch, Consumer<List<UUID>> announceOpened) {
        this.jdbc = jdbc;
        this.project = project;
        this.branch = branch;
        this.announceOpened = announceOpened;
        // Only a plan made for its array hashes it; a generic one scans the array again for every row.
        jdbc.execute("set local plan_cache_mode = force_custom_plan");
    }

    private static String eachColumn(Function<String, String> sql) {
        return Row.CONTENT.stream().map(sql).collect(joining(", "));
    }

    /** The findings of a scope by identity: all of them, or only those named. */
    NavigableMap<String, Known> load(Scope scope, @Nullable List<String> identities) {
        List<Object> arguments = new ArrayList<>(List.of(project, scope.tool(), branch, scope.category()));
        if (identities != null) {
            arguments.add(identities.toArray(String[]::new));
        }
        String sql = """
                select identity, seq, split_part(identity, ':', 2)::integer, line, state = 'open', content_hash,
                       alert_changed_at
                from findings where project = ? and tool = ? and branch = ? and category = ?
                """ + (identities == null ? "" : "and identity = any(?)");
        NavigableMap<String, Known> known = new TreeMap<>();
        RowCallbackHandler remember = row -> {
            Timestamp changed = row.getTimestamp(7);
            known.put(
                    row.getString(1),
                    new Known(
                            row.getLong(2),
                            row.getInt(3),
                            row.getInt(4),
                            row.getBoolean(5),
                            row.getLong(6),
                            changed == null ? null : changed.toInstant()));
        };
        jdbc.query(
                sql,
                (PreparedStatement statement) -> {
                    statement.setFetchSize(FETCH_SIZE);
                    new ArgumentPreparedStatementSetter(arguments.toArray()).setValues(statement);
                },
                remember);
        return known;
    }

    void write(Row row, boolean opens) {
        (opens ? opening : changing).add(row);
        pendingBytes += row.size();
        if (pendingBytes >= BATCH_BYTES) {
            flush();
        }
    }

    void flush() {
        if (!opening.isEmpty()) {
            announceOpened.accept(upsert(opening));
        }
        if (!changing.isEmpty()) {
            upsert(changing);
        }
        opening.clear();
        changing.clear();
        pendingBytes = 0;
    }

    /** Closes these findings, but none in the files that are spared, and returns how many that was. */
    int close(long[] seqs, Set<String> spared) {
        if (seqs.length == 0) {
            return 0;
        }
        return jdbc.update("""
                update findings set state = 'closed', updated_at = now()
                where seq = any(?) and coalesce(path, '') <> all(?)""", seqs, spared.toArray(String[]::new));
    }

    private List<UUID> upsert(List<Row> rows) {
        List<Function<Row, @Nullable String>> columns = new ArrayList<>(List.of(
                row -> row.scope().tool(),
                row -> row.scope().category(),
                Row::identity,
                row -> row.open() ? "open" : "closed",
                row -> Long.toString(row.contentHash())));
        for (int i = 0; i < Row.CONTENT.size(); i++) {
            int column = i;
            columns.add(row -> row.content().get(column));
        }
        List<Object> arguments = new ArrayList<>(List.of(project, branch));
        columns.forEach(column -> arguments.add(rows.stream().map(column).toArray(String[]::new)));
        return jdbc.query(UPSERT, (row, number) -> row.getObject(1, UUID.class), arguments.toArray());
    }
}
