package dev.fixproof.api.index;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of the Index.
 *
 * @param group the quarter, project or CWE; null if the Index is not grouped, and for findings with no CWE
 * @param figures of the attempts that were made without sight of the kit
 * @param authorCouldReadKit of those that an admin or engineer posted under this name; null if there are none
 */
public record Standing(
        String fixer,
        @Nullable String group,
        boolean baseline,
        @JsonUnwrapped Figures figures,
        @Nullable Figures authorCouldReadKit) {

    /** The interval's low end decides, so that one lucky attempt does not outrank a long record. */
    static final Comparator<Standing> ORDER = Comparator.comparing(
                    (Standing row) -> Objects.requireNonNullElse(row.group(), ""))
            .thenComparing(row -> !row.baseline())
            .thenComparingDouble(row -> -row.leastRate())
            .thenComparing(Standing::fixer);

    private double leastRate() {
        Rate verified = figures.verifiedRate();
        return verified == null ? -1 : verified.low();
    }
}
