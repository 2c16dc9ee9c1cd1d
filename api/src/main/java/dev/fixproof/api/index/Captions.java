package dev.fixproof.api.index;

import dev.fixproof.api.page.Show;
import dev.fixproof.core.json.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the Index's pages and its HTML export write their figures. */
public final class Captions {
    private Captions() {}

    /** Rounding never makes it "all" or "none". */
    public static String percent(@Nullable Rate rate) {
        if (rate == null) {
            return Show.text(null);
        }
        long whole = Math.round(100 * rate.rate());
        if (whole == 100 && rate.count() < rate.of()) {
            return ">99%";
        }
        return whole == 0 && rate.count() > 0 ? "<1%" : whole + "%";
    }

    public static String counts(@Nullable Rate rate) {
        return rate == null ? "" : Show.number(rate.count()) + " of " + Show.number(rate.of());
    }

    public static String interval(Rate rate) {
        return String.format(Locale.ROOT, "%.0f–%.0f%%", 100 * rate.low(), 100 * rate.high());
    }

    public static String points(@Nullable Double gap) {
        return gap == null ? Show.text(null) : Math.round(100 * gap) + " pts";
    }

    public static String keptApart(Figures figures) {
        List<String> parts = new ArrayList<>();
        if (figures.errors() > 0) {
            parts.add(Show.count(figures.errors(), "infrastructure error"));
        }
        if (figures.cancelled() > 0) {
            parts.add(Show.number(figures.cancelled()) + " cancelled");
        }
        if (figures.noResult() > 0) {
            parts.add(Show.number(figures.noResult()) + " with no result");
        }
        if (figures.pending() > 0) {
            parts.add(Show.number(figures.pending()) + " still to be proven");
        }
        return String.join(", ", parts);
    }

    public static String scope(IndexQuery scope) {
        return Stream.of(
                        Objects.requireNonNullElse(scope.quarter(), "All time"),
                        Objects.requireNonNullElse(scope.project(), "all projects"),
                        scope.cwe(),
                        scope.fixer(),
                        scope.by() == null ? null : "by " + grouping(scope.by()))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    public static String grouping(IndexQuery.By by) {
        return by == IndexQuery.By.CWE ? "CWE" : Words.of(by);
    }
}
