package dev.fixproof.api.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.index.Batch.Result;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class FiguresTest {

    /** The examples of Newcombe's "Two-sided confidence intervals for the single proportion". */
    @Test
    void intervalsAreWilsons() {
        assertThat(Rate.wilson(81, 263)).isEqualTo(new Rate(81, 263, 0.308, 0.2553, 0.3662));
        assertThat(Rate.wilson(0, 20)).isEqualTo(new Rate(0, 20, 0, 0, 0.1611));
        assertThat(Rate.wilson(1, 29)).isEqualTo(new Rate(1, 29, 0.0345, 0.0061, 0.1718));
        assertThat(Rate.wilson(0, 0)).isNull();
    }

    @Test
    void faultsAreKeptApartAndInsufficientEvidenceIsNot() {
        Figures figures = Figures.of(
                List.of(
                        batch(Result.VERIFIED, null, 1),
                        batch(Result.VERIFIED_BY_LOCKFILE, null, 1),
                        batch(Result.INSUFFICIENT_EVIDENCE, null, 2),
                        batch(Result.NO_RESULT, null, 3),
                        batch(Result.ERROR, true, 7),
                        batch(Result.PENDING, null, 9)),
                2);

        assertThat(figures.verifiedRate()).isEqualTo(Rate.wilson(2, 4));
        assertThat(figures)
                .extracting("verifiedByLockfile", "insufficient", "errors", "pending", "alertClosed", "gap")
                .containsExactly(1L, 2L, 7L, 9L, 0L, null);
        assertThat(figures.costPerVerifiedFixUsd()).isEqualByComparingTo("3.5");
    }

    @Test
    void theGapComparesTheSameAttempts() {
        Figures figures = Figures.of(
                List.of(
                        batch(Result.VERIFIED, null, 90),
                        batch(Result.VERIFIED, true, 2),
                        batch(Result.NOT_VERIFIED, true, 6),
                        batch(Result.NOT_VERIFIED, false, 2)),
                92);

        assertThat(figures.alertClosedRate()).isEqualTo(Rate.wilson(8, 10));
        assertThat(figures.gap()).isEqualTo(0.6);
        assertThat(figures.closedNotVerified()).isEqualTo(6);
    }

    @Test
    void roundingNeverClaimsAllOrNone() {
        assertThat(Captions.percent(Rate.wilson(999, 1000))).isEqualTo(">99%");
        assertThat(Captions.percent(Rate.wilson(1, 1000))).isEqualTo("<1%");
    }

    @Test
    void noCellIsAFormula() {
        for (String formula : List.of("=1+1", "+1", "-1", "@A1", "  =1", "\t1", "\n=1", "\uFF1D1", "\u200B=1")) {
            assertThat(EditionCsv.inert(formula)).isEqualTo("'" + formula);
        }
        assertThat(EditionCsv.inert("bot-2 = good")).isEqualTo("bot-2 = good");
    }

    /** At a dollar each. */
    private static Batch batch(Result result, Boolean alertClosed, long size) {
        return new Batch(result, List.of(), alertClosed, true, size, size, BigDecimal.valueOf(size));
    }
}
