package dev.fixproof.api.finding;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.problem.Input;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Lists findings quickly under a row-level policy, where only plain comparisons may drive an index.
 *
 * <p>The words of the search, and of the filters that have no index of their own, are looked up in {@code
 * finding_words}. If one is rare, only its findings are read. If all are common, reading in the wanted order soon
 * fills a page.
 */
@Component
class FindingSearch {
    /** Reading and sorting this many findings takes a few tens of milliseconds. */
    private static final int RARE = 20_000;

    private static final int MOST_WORDS = 12;
    private static final int WORD_KEY_LENGTH = 40;
    private static final int PATH_KEY_LENGTH = 200;
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);
    private static final List<String> BY_RANK = List.of("", "info", "low", "medium", "high", "critical");
    private static final RowMapper<Spread> SPREADS = Rows.of(Spread.class);

    /** How many findings have a word with this start, and which lie at either end, unless the count was cut short. */
    record Spread(String word, long size, boolean complete, long firstSeq, long lastSeq) {}

    private record Position(long seq, String key) {
        static Position parse(String cursor) {
            String[] parts = cursor.split(" ", 2);
            return new Position(Long.parseLong(parts[0]), parts.length > 1 ? parts[1] : "");
        }
    }

    private final JdbcClient jdbc;

    FindingSearch(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Page<Finding> page(Set<String> visibleProjects, FindingQuery query, Paging paging) {
        // A plan that was kept for one tenant or word can be a thousand times too slow for the next.
        jdbc.sql("set local plan_cache_mode = force_custom_plan").update();
        List<String> searched = words(query.q());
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
            String key = start(query.path(), PATH_KEY_LENGTH);
            sql.then(
                    "and path_key >= ? and path_key < ? and starts_with(path, ?)",
                    key,
                    key + LAST_CHARACTER,
                    query.path());
        }
        return sorted(sql, requireNonNullElse(query.sort(), FindingQuery.Sort.NEWEST), paging);
    }

    private Sql candidates(FindingQuery query, List<String> searched) {
        List<String> words = new ArrayList<>(searched);
        words.addAll(words(Stream.of(
                        query.cwe(),
                        query.kind() == null ? null : Words.of(query.kind()),
                        query.tool(),
                        query.branch(),
                        query.rule())
                .filter(Objects::nonNull)
                .map(value -> start(value, 200))
                .collect(Collectors.joining(" "))));
        List<Spread> spreads =
                words.stream().distinct().limit(MOST_WORDS).map(this::spread).toList();
        Optional<Spread> rarest =
                spreads.stream().min(Comparator.comparingLong(Spread::size)).filter(spread -> spread.size() <= RARE);
        if (rarest.isPresent()) {
            // "offset 0" keeps the planner from reading the whole table in the wanted order instead.
            return Sql.of("""
                    select * from (select * from findings where seq = any(array(
                        select unnest(seqs) from finding_words where word >= ? and word < ?)) offset 0) findings
                    where true""", rarest.get().word(), rarest.get().word() + LAST_CHARACTER);
        }
        Sql sql = Sql.of("select * from findings where true");
        spreads.stream()
                .filter(Spread::complete)
                .forEach(spread -> sql.then("and seq between ? and ?", spread.firstSeq(), spread.lastSeq()));
        return sql;
    }

    private Spread spread(String word) {
        String key = start(word, WORD_KEY_LENGTH);
        return Sql.of("""
                        select ?::text as word, coalesce(sum(size), 0) as size, count(*) <= ? as complete,
                               coalesce(min(first_seq), 0) as first_seq, coalesce(max(last_seq), 0) as last_seq
                        from (select size, first_seq, last_seq from finding_words where word >= ? and word < ? limit ?) entries""", key, RARE, key, key + LAST_CHARACTER, RARE + 1)
                .on(jdbc)
                .query(SPREADS)
                .single();
    }

    /** The database splits the text, so that a search and the index agree on what a word is. */
    private List<String> words(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return List.of();
        }
        String words = Sql.of("select search_words(?)", text)
                .on(jdbc)
                .query(String.class)
                .single();
        return Arrays.stream(words.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .toList();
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
                        finding ->
                                finding.seq() + " " + start(requireNonNullElse(finding.path(), ""), PATH_KEY_LENGTH));
            }
        };
    }

    private static int rank(@Nullable Severity severity) {
        return severity == null ? 0 : Math.max(0, BY_RANK.indexOf(Words.of(severity)));
    }

    /** As PostgreSQL's {@code left}, which counts code points. */
    private static String start(String text, int length) {
        return text.substring(0, text.offsetByCodePoints(0, Math.min(length, text.codePointCount(0, text.length()))));
    }
}
