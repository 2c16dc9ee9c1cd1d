package dev.fixproof.api.hotspot;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How the ranking would have done on the project's last quarter, had it been made the day before that began.
 *
 * @param from the first day of that quarter
 * @param hits null if there is too little history
 */
public record BackTest(
        Result result,
        String summary,
        LocalDate from,
        long findingsBefore,
        long findingsSince,
        @Nullable Hits hits) {

    private static final int FEWEST_BEFORE = 20;
    private static final int FEWEST_FILES = 5;
    private static final int FEWEST_DATES = 3;
    private static final int FEWEST_SINCE = 10;
    private static final int MOST_PICKED = 10;

    /** The ranking, beside counting each file's past findings. */
    public enum Result {
        BETTER,
        LEVEL,
        WORSE,
        TOO_LITTLE_HISTORY
    }

    /**
     * How many of the quarter's findings fell in the files that each method put first.
     *
     * @param files how many each method picked
     * @param chance for files picked at random, from those with a history
     * @param inNewFiles the findings in files with no history, which every method missed
     */
    public record Hits(int files, double ranking, double counting, double chance, long inNewFiles) {}

    static BackTest of(History history, LocalDate today) {
        LocalDate from = today.minusDays(History.QUARTER_DAYS - 1L);
        History before = history.where(date -> date.isBefore(from));
        History since = history.where(date -> !date.isBefore(from));
        List<Hotspot> known = before.rank(from.minusDays(1));
        if (before.findings() < FEWEST_BEFORE
                || known.size() < FEWEST_FILES
                || before.dates() < FEWEST_DATES
                || since.findings() < FEWEST_SINCE) {
            String lack =
                    ("There is too little history to test the ranking. That takes %d findings before %s, in %d files"
                                    + " and on %d days, and %d since. This project has %d, in %d and on %d, and %d since.")
                            .formatted(
                                    FEWEST_BEFORE,
                                    from,
                                    FEWEST_FILES,
                                    FEWEST_DATES,
                                    FEWEST_SINCE,
                                    before.findings(),
                                    known.size(),
                                    before.dates(),
                                    since.findings());
            return new BackTest(Result.TOO_LITTLE_HISTORY, lack, from, before.findings(), since.findings(), null);
        }
        Map<String, Long> later = since.findingsByFile();
        int picked = Math.min(MOST_PICKED, known.size() / 5);
        Hits hits = new Hits(
                picked,
                caught(known, Hotspot::score, picked, later),
                caught(known, file -> (double) file.findings(), picked, later),
                caught(known, file -> 0, picked, later),
                since.findings() - foundIn(known, later));
        String summary = String.format(
                Locale.ROOT,
                "Of the %,d findings since %s, the ranking's top %d held %s, and the top %d by count of past findings held %s.",
                since.findings(),
                from,
                picked,
                plain(hits.ranking()),
                picked,
                plain(hits.counting()));
        return new BackTest(compare(hits), summary, from, before.findings(), since.findings(), hits);
    }

    /** To one decimal, which a whole number goes without. */
    public static String plain(double findings) {
        return String.format(Locale.ROOT, "%,.1f", findings).replace(".0", "");
    }

    private static Result compare(Hits hits) {
        double lead = hits.ranking() - hits.counting();
        if (Math.abs(lead) < 1) {
            return Result.LEVEL;
        }
        return lead > 0 ? Result.BETTER : Result.WORSE;
    }

    /** Files that tie for the last places share them, so that no method gains by how its ties happen to be broken. */
    private static double caught(
            List<Hotspot> files, ToDoubleFunction<Hotspot> merit, int picked, Map<String, Long> later) {
        double bar = files.stream().mapToDouble(merit).sorted().toArray()[files.size() - picked];
        List<Hotspot> above =
                files.stream().filter(file -> merit.applyAsDouble(file) > bar).toList();
        List<Hotspot> tied =
                files.stream().filter(file -> merit.applyAsDouble(file) == bar).toList();
        double share = (double) (picked - above.size()) / tied.size();
        return Math.round(10 * (foundIn(above, later) + share * foundIn(tied, later))) / 10.0;
    }

    private static long foundIn(List<Hotspot> files, Map<String, Long> findings) {
        return files.stream()
                .mapToLong(file -> findings.getOrDefault(file.path(), 0L))
                .sum();
    }
}
