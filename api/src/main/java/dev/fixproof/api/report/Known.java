package dev.fixproof.api.report;

import dev.fixproof.core.report.Earlier;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The little of a stored finding that an import holds in memory. */
record Known(
        long seq,
        int occurrence,
        int line,
        boolean open,
        long contentHash,
        @Nullable Instant changedAt) implements Earlier {

    /** Takes a finding's place once the report has named it. */
    static final Known SEEN = new Known(-1, 0, 0, true, 0, null);

    boolean seen() {
        return seq < 0;
    }

    boolean isNewerThan(@Nullable Instant change) {
        return changedAt != null && change != null && changedAt.isAfter(change);
    }
}
