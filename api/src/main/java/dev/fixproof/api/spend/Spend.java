package dev.fixproof.api.spend;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Totals of what attempts cost. */
@Service
public class Spend {
    private static final RowMapper<Total> ROWS = Rows.of(Total.class);

    /**
     * The sums of one group. A sum is null where no attempt reported that figure.
     *
     * @param key null for the whole, and for attempts that named no model
     * @param verifiedFixes the findings for which one of these attempts was verified
     * @param unpricedAttempts those that reported no cost, which {@code costUsd} therefore lacks
     */
    public record Total(
            @Nullable String key,
            long attempts,
            long verifiedFixes,
            @Nullable Long inputTokens,
            @Nullable Long outputTokens,
            @Nullable BigDecimal costUsd,
            long unpricedAttempts,
            @Nullable Long durationMs,
            long sandboxMillis,
            @Nullable BigDecimal costPerVerifiedFixUsd) {}

    /** The attempts of one day, in UTC, that have one outcome or none. */
    public record Day(LocalDate date, @Nullable Outcome outcome, Total total) {}

    /** The same attempts as a whole, by fixer, and by day and outcome. */
    public record Breakdown(Total whole, List<Total> fixers, List<Day> days) {}

    private record Slice(@Nullable LocalDate date, @Nullable Outcome outcome, Total total) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    Spend(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    public Total total(Caller caller, SpendQuery query) {
        Sql sql = sums(caller, query, "null as key");
        return tenancy.get(caller.tenant(), () -> sql.on(jdbc).query(ROWS).single());
    }

    /** By project, unless the query says otherwise. */
    public Page<Total> groups(Caller caller, SpendQuery query, Paging paging) {
        String key = requireNonNullElse(query.by(), SpendQuery.By.PROJECT).expression();
        String order = "coalesce(%s, '') collate \"C\"".formatted(key);
        // The mark keeps the cursor of the unnamed group from being empty.
        Sql sql = sums(caller, query, key + " as key")
                .andIfGiven("'.' || " + order + " > ?", paging.after())
                .then("group by " + key);
        return tenancy.get(
                caller.tenant(),
                () -> sql.page(jdbc, ROWS, paging, order, total -> "." + requireNonNullElse(total.key(), "")));
    }

    /** In one pass over the attempts, whatever the query's {@code by}. */
    public Breakdown breakdown(Caller caller, SpendQuery query) {
        Sql sql = sums(caller, query, "fixer as key, (created_at at time zone 'UTC')::date as day, outcome")
                .then("group by grouping sets ((), 1, (2, 3))");
        List<Slice> slices = tenancy.get(caller.tenant(), () -> sql.on(jdbc)
                .query((row, number) -> new Slice(
                        row.getObject("day", LocalDate.class),
                        Words.parse(Outcome.class, requireNonNullElse(row.getString("outcome"), ""))
                                .orElse(null),
                        ROWS.mapRow(row, number)))
                .list());
        List<Total> undated = slices.stream()
                .filter(slice -> slice.date() == null)
                .map(Slice::total)
                .toList();
        return new Breakdown(
                undated.stream()
                        .filter(total -> total.key() == null)
                        .findFirst()
                        .orElseThrow(),
                undated.stream().filter(total -> total.key() != null).toList(),
                slices.stream()
                        .flatMap(
                                slice -> Optional.ofNullable(slice.date())
                                        .map(date -> new Day(date, slice.outcome(), slice.total()))
                                        .stream())
                        .toList());
    }

    private static Sql sums(Caller caller, SpendQuery query, String keys) {
        caller.require(Permission.READ_RESULTS);
        return Sql.of("""
                        select %s, count(*) as attempts,
                               count(distinct finding_id) filter (where outcome = 'verified') as verified_fixes,
                               sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens, sum(cost_usd) as cost_usd,
                               count(*) - count(cost_usd) as unpriced_attempts, sum(duration_ms) as duration_ms,
                               coalesce(sum(sandbox_millis), 0) as sandbox_millis,
                               trim_scale(round(sum(cost_usd) / nullif(count(distinct finding_id) filter (where outcome = 'verified'), 0), 6))
                                   as cost_per_verified_fix_usd
                        from attempts left join attempt_outcomes o on o.attempt_id = id""".formatted(keys))
                // Changes no result, and spares a period's join the outcomes of all earlier time.
                .andIfGiven("o.queued_at >= ?", query.start())
                .then("where true")
                .andIfGiven("project = any(?)", caller.projects())
                .andIfGiven("project = ?", query.project())
                .andIfGiven("finding_id = ?", query.finding())
                .andIfGiven("fixer = ?", query.fixer())
                .andIfGiven("model = ?", query.model())
                .andIfGiven("created_at >= ?", query.start())
                .andIfGiven("created_at < ?", query.end());
    }
}
