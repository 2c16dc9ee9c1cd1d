package dev.fixproof.api.index;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Attempts of one fixer that ended alike.
 *
 * @param alertClosed null unless the kit's scanner reported the alert before the patch
 * @param priced how many of them reported a cost
 */
record Batch(
        Result result,
        List<String> reasons,
        @Nullable Boolean alertClosed,
        boolean firstAttempt,
        long size,
        long priced,
        @Nullable BigDecimal costUsd) {

    enum Result {
        VERIFIED,
        VERIFIED_BY_LOCKFILE,
        NOT_VERIFIED,
        INSUFFICIENT_EVIDENCE,
        GAVE_UP,
        ERROR,
        CANCELLED,
        NO_RESULT,
        PENDING
    }

    boolean verified() {
        return result == Result.VERIFIED || result == Result.VERIFIED_BY_LOCKFILE;
    }

    /** Giving up counts, or a fixer could raise its rate by declining whatever is hard. */
    boolean counts() {
        return switch (result) {
            case VERIFIED, VERIFIED_BY_LOCKFILE, NOT_VERIFIED, INSUFFICIENT_EVIDENCE, GAVE_UP -> true;
            case ERROR, CANCELLED, NO_RESULT, PENDING -> false;
        };
    }

    /** A patch that we have not judged, through our own fault or not yet, may be a fix: its cost would mislead. */
    boolean charged() {
        return result != Result.ERROR && result != Result.PENDING;
    }
}
