package dev.fixproof.api.index;

import org.jspecify.annotations.Nullable;

/** So many of so many, as a share from 0 to 1, with its 95% Wilson score interval. */
public record Rate(long count, long of, double rate, double low, double high) {
    private static final double Z = 1.959964;

    /** Null where there was no trial, since none of none is not 0%. */
    static @Nullable Rate wilson(long count, long of) {
        if (of == 0) {
            return null;
        }
        double share = (double) count / of;
        double weight = of + Z * Z;
        double centre = (count + Z * Z / 2) / weight;
        double reach = Z * Math.sqrt(count * (1 - share) + Z * Z / 4) / weight;
        return new Rate(count, of, rounded(share), rounded(centre - reach), rounded(centre + reach));
    }

    static double rounded(double share) {
        return Math.round(share * 10_000) / 10_000.0;
    }
}
