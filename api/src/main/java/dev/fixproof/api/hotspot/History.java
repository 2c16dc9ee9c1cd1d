package dev.fixproof.api.hotspot;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** When each file of a project got its findings. */
record History(List<Day> days) {
    static final int QUARTER_DAYS = 90;

    /** How many findings one file got on one day. */
    record Day(String path, LocalDate date, long findings) {}

    History where(Predicate<LocalDate> wanted) {
        return new History(days.stream().filter(day -> wanted.test(day.date())).toList());
    }

    long findings() {
        return days.stream().mapToLong(Day::findings).sum();
    }

    long dates() {
        return days.stream().map(Day::date).distinct().count();
    }

    Map<String, Long> findingsByFile() {
        return days.stream().collect(Collectors.groupingBy(Day::path, Collectors.summingLong(Day::findings)));
    }

    /** The likeliest file first. */
    List<Hotspot> rank(LocalDate today) {
        return days.stream().collect(Collectors.groupingBy(Day::path)).entrySet().stream()
                .map(file -> hotspot(file.getKey(), file.getValue(), today))
                .sorted(Comparator.comparingDouble(Hotspot::score).reversed().thenComparing(Hotspot::path))
                .toList();
    }

    private static Hotspot hotspot(String path, List<Day> days, LocalDate today) {
        double score = 0;
        long findings = 0;
        long recent = 0;
        LocalDate last = LocalDate.MIN;
        for (Day day : days) {
            long age = ChronoUnit.DAYS.between(day.date(), today);
            // Many findings at once are often one mistake, or one new rule, so they say less than as many days do.
            score += (1 + Math.log((double) day.findings())) * Math.pow(0.5, (double) age / QUARTER_DAYS);
            findings += day.findings();
            recent += age < QUARTER_DAYS ? day.findings() : 0;
            last = day.date().isAfter(last) ? day.date() : last;
        }
        // Rounded, so that the order in which days were added can't part two files that are level.
        return new Hotspot(path, Math.round(score * 1e9) / 1e9, findings, recent, last);
    }
}
