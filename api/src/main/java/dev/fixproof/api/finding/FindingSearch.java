package dev.fixproof.api.finding;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.problem.Input;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Severity;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists findings quickly under a row-level policy, where only plain comparisons may drive an index. */
@Component
class FindingSearch {
    private static final int PATH_KEY_LENGTH = 200;
    private static final List<String> BY_RANK = List.of("", "info", "low", "medium", "high", "critical");

    private record Position(long seq, String key) {
        static Position parse(String cursor) {
            String[] parts = cursor.split(" ", 2);
            return new Position(Long.parseLong(parts[0]), parts.length > 1 ? parts[1] : "");
        }
    }

    private final JdbcClient jdbc;
    private final WordIndex index;

    FindingSearch(JdbcClient jdbc, WordIndex index) {
        this.index = index;
        this.jdbc = jdbc;
    }

    Page<Finding> page(Set<String> visibleProjects, FindingQuery query, Paging paging) {
        // A plan that was kept for one tenant or word can be a thousand times too slow for the next.
        jdbc.sql("set local plan_cache_mode = force_custom_plan").update();
        List<String> searched = index.wordsOf(query.q());
        Sql sql = candidates(query, searched)
                .andIfGiven("project = any(?)", visibleProjects)
                .andIfGiven("project = ?", query.project())
                .andIfGiven("state = ?", query.state())
                .andIfGiven("attempted = ?", query.attempted())
                .andIfGiven("severity_rank = ?", query.severity() == null ? null : rank(query.severity()))
                .andIfGiven("cwe = ?", query.cwe())
                .andIfGiven("rule = ?", query.rule())
                .andIfGiven("lower(tool) = lower(?)", query.tool())
                .andIfGiven("kind = ?", query.kind())
                .andIfGiven("branch = ?", query.branch());
        searched.forEach(word -> sql.then("and strpos(words, ?) > 0", " " + word));
        if ("none".equalsIgnoreCase(query.verdict())) {
            sql.then("and verdict is null");
        } else if (query.verdict() != null && !query.verdict().isBlank()) {
            sql.then("and verdict = ?", Input.word("verdict", Finding.Verdict.class, query.verdict()));
        }
        if (query.path() != null && !query.path().isEmpty()) {
            Prefix key = Prefix.of(query.path(), PATH_KEY_LENGTH);
            sql.then(
                    "and path_key >= ? and path_key < ? and starts_with(path, ?)", key.text(), key.end(), query.path());
        }
        return sorted(sql, requireNonNullElse(query.sort(), FindingQuery.Sort.NEWEST), paging);
    }

    /** Filters that have no index of their own are narrowed by their words, as a search is. */
    private Sql candidates(FindingQuery query, List<String> searched) {
        List<String> filtered = index.wordsOf(Stream.of(
                        query.cwe(),
                        query.kind() == null ? null : Words.of(query.kind()),
                        query.tool(),
                        query.branch(),
                        query.rule())
                .filter(Objects::nonNull)
                // The index holds only the start of a long value, which may end within a word.
                .filter(value -> value.length() <= 200)
                .collect(Collectors.joining(" ")));
        return index.narrow(Sql.of("select * from findings where true"), searched, filtered);
    }

    private Page<Finding> sorted(Sql sql, FindingQuery.Sort sort, Paging paging) {
        Position after = paging.after(Position::parse);
        return switch (sort) {
            case NEWEST -> sql.newestFirst(jdbc, Findings.ROWS, paging, "seq", Finding::seq);
            case OLDEST -> sql.oldestFirst(jdbc, Findings.ROWS, paging, "seq", Finding::seq);
            case SEVERITY -> {
                if (after != null) {
                    sql.then("and (severity_rank, seq) < (?, ?)", BY_RANK.indexOf(after.key()), after.seq());
                }
                yield sql.page(
                        jdbc,
                        Findings.ROWS,
                        paging,
                        "severity_rank desc, seq desc",
                        finding -> finding.seq() + " " + BY_RANK.get(rank(finding.severity())));
            }
            case PATH -> {
                if (after != null) {
                    sql.then("and (path_key, seq) > (?, ?)", after.key(), after.seq());
                }
                yield sql.page(
                        jdbc,
                        Findings.ROWS,
                        paging,
                        "path_key, seq",
                        finding -> finding.seq() + " "
                                + Prefix.of(requireNonNullElse(finding.path(), ""), PATH_KEY_LENGTH)
                                        .text());
            }
        };
    }

    private static int rank(@Nullable Severity severity) {
        return severity == null ? 0 : Math.max(0, BY_RANK.indexOf(Words.of(severity)));
    }
}
