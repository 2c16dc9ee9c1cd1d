package dev.fixproof.api.index;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** An edition for a spreadsheet: a line for each row, and another where its author could read the kit. */
final class EditionCsv {
    /** Without it, Excel reads UTF-8 as the system's code page. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** A spreadsheet skips blanks before a formula, and takes the full-width signs for the plain ones. */
    private static final Pattern FORMULA =
            Pattern.compile("[\\p{Z}\\p{C}]*+[-=+@\uFF1D\uFF0B\uFF0D\uFF20]|[\\t\\r\\n]");

    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    private EditionCsv() {}

    static String of(Edition edition) {
        Map<String, String> replies = edition.replies().stream()
                .collect(Collectors.groupingBy(
                        Edition.Reply::fixer, Collectors.mapping(Edition.Reply::text, Collectors.joining("\n\n"))));
        List<Map<String, @Nullable Object>> lines = new ArrayList<>();
        for (Standing row : edition.items()) {
            // On the fixer's first line only: a grouped edition would repeat it thousands of times.
            lines.add(line(row, row.figures(), false, replies.remove(row.fixer())));
            if (row.authorCouldReadKit() != null) {
                lines.add(line(row, row.authorCouldReadKit(), true, null));
            }
        }
        StringBuilder csv = new StringBuilder(BYTE_ORDER_MARK)
                .append(String.join(",", lines.get(0).keySet()))
                .append("\r\n");
        for (Map<String, @Nullable Object> line : lines) {
            Object[] cells = line.values().toArray();
            Arrays.setAll(cells, i -> cells[i] instanceof String text ? inert(text) : cells[i]);
            csv.append(FORMAT.format(cells)).append("\r\n");
        }
        return csv.toString();
    }

    static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static Map<String, @Nullable Object> line(
            Standing row, Figures figures, boolean couldReadKit, @Nullable String reply) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        cells.put("fixer", row.fixer());
        cells.put("group", row.group());
        cells.put("baseline", row.baseline());
        cells.put("authorCouldReadKit", couldReadKit);
        cells.put("attempts", figures.attempts());
        cells.put("alertClosed", figures.alertClosed());
        cells.put("verified", figures.verified());
        cells.put("insufficient", figures.insufficient());
        cells.put("notVerified", figures.notVerified());
        cells.put("gaveUp", figures.gaveUp());
        cells.put("verifiedByLockfile", figures.verifiedByLockfile());
        cells.put("scanned", figures.scanned());
        cells.put("closedNotVerified", figures.closedNotVerified());
        cells.put("errors", figures.errors());
        cells.put("cancelled", figures.cancelled());
        cells.put("noResult", figures.noResult());
        cells.put("pending", figures.pending());
        putRate(cells, "verified", figures.verifiedRate());
        putRate(cells, "alertClosed", figures.alertClosedRate());
        putRate(cells, "insufficient", figures.insufficientRate());
        putRate(cells, "firstAttempt", figures.firstAttemptRate());
        cells.put("gap", figures.gap());
        cells.put(
                "reasons",
                figures.reasons().entrySet().stream()
                        .map(reason -> reason.getKey() + " " + reason.getValue())
                        .collect(Collectors.joining(", ")));
        cells.put("verifiedFixes", figures.verifiedFixes());
        cells.put("costUsd", figures.costUsd());
        cells.put("unpricedAttempts", figures.unpricedAttempts());
        cells.put("costPerVerifiedFixUsd", figures.costPerVerifiedFixUsd());
        cells.put("reply", reply);
        return cells;
    }

    private static void putRate(Map<String, @Nullable Object> cells, String name, @Nullable Rate rate) {
        cells.put(name + "Rate", part(rate, Rate::rate));
        cells.put(name + "Low", part(rate, Rate::low));
        cells.put(name + "High", part(rate, Rate::high));
    }

    private static @Nullable BigDecimal part(@Nullable Rate rate, Function<Rate, Double> part) {
        return rate == null ? null : BigDecimal.valueOf(part.apply(rate));
    }
}
