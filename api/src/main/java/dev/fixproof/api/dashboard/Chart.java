package dev.fixproof.api.dashboard;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Stacked columns, one a day, as the geometry of an SVG. Across it is in per cent and up it in pixels, so it fits any
 * width and its text keeps its size.
 *
 * @param format writes a value
 */
public record Chart(String title, LocalDate start, int days, List<Series> series, Function<BigDecimal, String> format) {
    public static final int HEIGHT = 140;

    private static final double FILLED = 0.7;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

    /**
     * One layer of the columns.
     *
     * @param look its style classes: a tone and, so that colour is not alone, a fill
     */
    public record Series(String name, String look, List<BigDecimal> values) {
        public BigDecimal total() {
            return values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        }
    }

    /** One rectangle. */
    public record Bar(String x, double y, double height, String look, String label) {}

    public List<Bar> bars() {
        double top = top().doubleValue();
        List<Bar> bars = new ArrayList<>();
        for (int day : busyDays()) {
            double y = HEIGHT;
            for (Series layer : series) {
                BigDecimal value = layer.values().get(day);
                if (value.signum() > 0) {
                    double height = Math.rint(10 * value.doubleValue() / top * HEIGHT) / 10;
                    y -= height;
                    bars.add(new Bar(
                            across(day + (1 - FILLED) / 2),
                            Math.rint(10 * y) / 10,
                            height,
                            layer.look(),
                            "%s, %s: %s".formatted(label(day), layer.name(), format.apply(value))));
                }
            }
        }
        return bars;
    }

    public String barWidth() {
        return across(FILLED);
    }

    /** The top of the scale: a round number whose half is round too. */
    public BigDecimal top() {
        BigDecimal tallest = IntStream.range(0, days)
                .mapToObj(this::total)
                .max(BigDecimal::compareTo)
                .orElse(BigDecimal.ZERO);
        BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(tallest.precision() - tallest.scale() - 1);
        return IntStream.of(2, 4, 6, 8, 10)
                .mapToObj(step -> unit.multiply(BigDecimal.valueOf(step)))
                .filter(top -> top.compareTo(tallest) >= 0)
                .findFirst()
                .orElseThrow();
    }

    public List<Integer> busyDays() {
        return IntStream.range(0, days)
                .filter(day -> total(day).signum() > 0)
                .boxed()
                .toList();
    }

    public String label(int day) {
        return DAY.format(start.plusDays(day));
    }

    public String across(double day) {
        return share(day, days);
    }

    public static String share(double part, double whole) {
        return String.format(Locale.ROOT, "%.2f%%", whole == 0 ? 0 : 100 * part / whole);
    }

    private BigDecimal total(int day) {
        return series.stream().map(layer -> layer.values().get(day)).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
