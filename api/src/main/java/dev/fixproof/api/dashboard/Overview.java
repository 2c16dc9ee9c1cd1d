package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.page.Badge;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.page.Tone;
import dev.fixproof.core.report.Severity;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** What needs a person. Counts stop early, so that they take no longer as a tenant gains findings. */
@Service
public class Overview {
    private static final int MOST_COUNTED = 200;
    private static final int SHOWN_PER_NEED = 3;
    private static final RowMapper<Waiting> WAITING = Rows.of(Waiting.class);

    /** Why an open finding needs a person. */
    public enum Need {
        MERGE(
                Tone.GOOD,
                "Ready to merge",
                "A patch is verified. Review and merge it.",
                "attempted and verdict = 'fixable'",
                "verdict=fixable"),
        DECIDE(
                Tone.WARN,
                "Fixer gave up",
                "Fix it by hand, or set a verdict.",
                "attempted and verdict = 'not-fixable'",
                "verdict=not-fixable"),
        UNSTICK(
                Tone.BAD,
                "Tried, not fixed",
                "No attempt is verified. See why.",
                "verdict is null and attempted",
                "verdict=none&attempted=true"),
        START(
                Tone.INFO,
                "Critical, untried",
                "Give it a kit and a patch.",
                "verdict is null and not attempted and severity_rank = 5",
                "verdict=none&attempted=false&severity=critical");

        private final Tone tone;
        private final String label;
        private final String advice;
        private final String condition;
        private final String filter;

        Need(Tone tone, String label, String advice, String condition, String filter) {
            this.tone = tone;
            this.label = label;
            this.advice = advice;
            this.condition = condition;
            this.filter = filter;
        }

        public Badge badge() {
            return tone.saying(label);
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

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    Overview(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    List<Queue> queues(Caller caller, @Nullable String project) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> {
            // The best index for one project is a poor one for the next.
            jdbc.sql("set local plan_cache_mode = force_custom_plan").update();
            return Stream.of(Need.values())
                    .map(need -> new Queue(need, waiting(need, caller, project)))
                    .toList();
        });
    }

    private List<Waiting> waiting(Need need, Caller caller, @Nullable String project) {
        return Sql.of("select id, title, project, severity, count(*) over () as total from (")
                .then("select id, seq, title, project, severity, severity_rank from findings")
                .then("where state = 'open' and " + need.condition)
                .andIfGiven("project = any(?)", caller.projects())
                .andIfGiven("project = ?", project)
                .then("order by seq desc limit ?) newest", MOST_COUNTED + 1)
                .then("order by severity_rank desc, seq desc limit ?", SHOWN_PER_NEED)
                .on(jdbc)
                .query(WAITING)
                .list();
    }
}
