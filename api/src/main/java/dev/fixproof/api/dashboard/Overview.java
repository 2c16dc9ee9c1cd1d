package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.page.Badge;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.page.Tone;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.report.Severity;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The figures that only the overview asks for. No query here reads more findings as a tenant gains them. */
@Service
public class Overview {
    private static final int MOST_COUNTED = 1000;
    private static final int SHOWN_PER_NEED = 3;
    private static final RowMapper<Waiting> WAITING = Rows.of(Waiting.class);
    private static final RowMapper<Day> DAYS = Rows.of(Day.class);

    /** Why an open finding needs a person. */
    public enum Need {
        MERGE(
                Tone.GOOD.saying("Ready to merge"),
                "A patch is verified. Review and merge it.",
                "verdict = 'fixable'",
                "verdict=fixable"),
        DECIDE(
                Tone.WARN.saying("Fixer gave up"),
                "Fix it by hand, or set a verdict.",
                "verdict = 'not-fixable'",
                "verdict=not-fixable"),
        UNSTICK(
                Tone.BAD.saying("Tried, not fixed"),
                "No attempt is verified. See why.",
                "verdict is null and attempted",
                "verdict=none&attempted=true"),
        START(
                Tone.INFO.saying("Critical, untried"),
                "Give it a kit and a patch.",
                "verdict is null and not attempted and severity_rank = 5",
                "verdict=none&attempted=false&severity=critical");

        private final Badge badge;
        private final String advice;
        private final String condition;
        private final String filter;

        Need(Badge badge, String advice, String condition, String filter) {
            this.badge = badge;
            this.advice = advice;
            this.condition = condition;
            this.filter = filter;
        }

        public Badge badge() {
            return badge;
        }

        public String advice() {
            return advice;
        }

        /** The address of the list of all such findings. */
        public String list(String project) {
            return "/findings?state=open&sort=severity&" + filter
                    + (project.isEmpty() ? "" : "&project=" + Show.inUrl(project));
        }
    }

    /**
     * One of the findings with a need.
     *
     * @param total how many have it, as far as they were counted
     */
    public record Waiting(
            UUID id, String title, String project, @Nullable Severity severity, long total) {}

    /** The worst of the newest findings with one need. */
    public record Queue(Need need, List<Waiting> first) {
        public String size() {
            long total = first.isEmpty() ? 0 : first.get(0).total();
            return total > MOST_COUNTED ? Show.number(MOST_COUNTED) + "+" : Show.number(total);
        }
    }

    /** The attempts of one day, in UTC, that have one outcome or none. */
    record Day(
            int daysFromStart,
            @Nullable Outcome outcome,
            long attempts,
            @Nullable BigDecimal costUsd) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    Overview(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    List<Queue> queues(Caller caller, @Nullable String project) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> List.of(Need.values()).stream()
                .map(need -> new Queue(
                        need,
                        within(caller, project, Sql.of("""
                                select id, title, project, severity, count(*) over () as total
                                from (select id, seq, title, project, severity, severity_rank from findings where state = 'open' and""").then(need.condition))
                                .then(
                                        "order by seq desc limit %d) newest order by severity_rank desc, seq desc limit %d"
                                                .formatted(MOST_COUNTED + 1, SHOWN_PER_NEED))
                                .on(jdbc)
                                .query(WAITING)
                                .list()))
                .toList());
    }

    List<Day> days(Caller caller, @Nullable String project, LocalDate start) {
        caller.require(Permission.READ_RESULTS);
        Sql sql = Sql.of("""
                select (created_at at time zone 'UTC')::date - ?::date as days_from_start, outcome, count(*) as attempts, sum(cost_usd) as cost_usd
                from attempt_results where created_at >= ?""", start, start.atStartOfDay().toInstant(ZoneOffset.UTC));
        return tenancy.get(caller.tenant(), () -> within(caller, project, sql)
                .then("group by 1, 2")
                .on(jdbc)
                .query(DAYS)
                .list());
    }

    private static Sql within(Caller caller, @Nullable String project, Sql sql) {
        return sql.andIfGiven("project = any(?)", caller.projects()).andIfGiven("project = ?", project);
    }
}
