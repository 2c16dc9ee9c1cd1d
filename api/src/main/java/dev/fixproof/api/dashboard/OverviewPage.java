package dev.fixproof.api.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.spend.Spend;
import dev.fixproof.api.spend.Spend.Day;
import dev.fixproof.api.spend.SpendQuery;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

/** The first page: what needs a person, how patches have fared, and what they cost. */
@Controller
class OverviewPage {
    private static final int LONGEST_PERIOD = 90;
    private static final int FIXERS_SHOWN = 10;

    private final Overview overview;
    private final Spend spend;
    private final Projects projects;

    OverviewPage(Overview overview, Spend spend, Projects projects) {
        this.overview = overview;
        this.spend = spend;
        this.projects = projects;
    }

    @GetMapping("/")
    @Allowed(Permission.READ_FINDINGS)
    View show(
            Caller caller,
            @RequestParam(required = false) @Nullable String project,
            @RequestParam(defaultValue = "30") int days) {
        if (!caller.may(Permission.READ_RESULTS)) {
            return Redirect.to("/findings");
        }
        Input.range("days", days, 1, LONGEST_PERIOD);
        LocalDate start = LocalDate.now(ZoneOffset.UTC).minusDays(days - 1L);
        Spend.Breakdown period =
                spend.breakdown(caller, new SpendQuery(null, project, null, null, null, start.toString(), null));
        List<Chart.Series> outcomes = Stream.of(Outcome.values())
                .map(outcome -> series(outcome, period.days(), start, days))
                .toList();
        List<BigDecimal> costs = perDay(
                period.days(),
                start,
                days,
                day -> requireNonNullElse(day.total().costUsd(), BigDecimal.ZERO));
        List<Chart.Series> cost = List.of(new Chart.Series("Spend", "info", costs));
        List<Spend.Total> busiest = period.fixers().stream()
                .sorted(Comparator.comparingLong(Spend.Total::attempts).reversed())
                .limit(FIXERS_SHOWN)
                .toList();
        return Html.page("overview/show")
                .with("projects", projects.list(caller, Paging.LARGEST))
                .with("queues", overview.queues(caller, project))
                .with("outcomes", new Chart("Outcomes of patches, by day", start, days, outcomes, Show::number))
                .with("cost", new Chart("Spend, by day", start, days, cost, Show::dollars))
                .with("total", period.whole())
                .with("fixers", busiest);
    }

    private static Chart.Series series(Outcome outcome, List<Day> rows, LocalDate start, int days) {
        String fill =
                switch (outcome) {
                    case VERIFIED, ERROR -> "";
                    case NOT_VERIFIED -> " hatched";
                    case INSUFFICIENT_EVIDENCE -> " hollow";
                };
        return new Chart.Series(
                Badges.of(outcome).label(),
                Words.of(Badges.of(outcome).tone()) + fill,
                perDay(
                        rows,
                        start,
                        days,
                        day -> BigDecimal.valueOf(
                                day.outcome() == outcome ? day.total().attempts() : 0)));
    }

    private static List<BigDecimal> perDay(List<Day> rows, LocalDate start, int days, Function<Day, BigDecimal> value) {
        List<BigDecimal> sums = new ArrayList<>(Collections.nCopies(days, BigDecimal.ZERO));
        for (Day row : rows) {
            // The database's clock may pass midnight before ours does.
            int day = (int) Math.min(ChronoUnit.DAYS.between(start, row.date()), days - 1L);
            sums.set(day, sums.get(day).add(value.apply(row)));
        }
        return sums;
    }
}
