package dev.fixproof.api.spend;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.json.Words;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which attempts to total, and how to group them. Whatever is null does not filter. */
public record SpendQuery(
        @Nullable By by,
        @Nullable String project,
        @Nullable UUID finding,
        @Nullable String fixer,
        @Nullable String model,

        @Parameter(description = "The first day (UTC), or a time", example = "2027-01-01") @Nullable
        String from,

        @Parameter(description = "The last day (UTC), or a time that is left out") @Nullable
        String to) {

    /** The groups. A period is in UTC, and is named by its first day. */
    public enum By {
        FINDING,
        PROJECT,
        FIXER,
        MODEL,
        DAY,
        WEEK,
        MONTH,
        QUARTER;

        String expression() {
            return switch (this) {
                case FINDING -> "finding_id::text";
                case PROJECT, FIXER, MODEL -> Words.of(this);
                case DAY, WEEK, MONTH, QUARTER ->
                    "to_char(date_trunc('%s', created_at at time zone 'UTC'), 'YYYY-MM-DD')".formatted(Words.of(this));
            };
        }
    }

    @Nullable
    Instant start() {
        return time("from", from, 0);
    }

    @Nullable
    Instant end() {
        return time("to", to, 1);
    }

    private static @Nullable Instant time(String field, @Nullable String text, int daysAfterDate) {
        if (text == null || text.isBlank()) {
            return null;
        }
        try {
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text)
                            .plusDays(daysAfterDate)
                            .atStartOfDay()
                            .toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw Problem.invalid("'%s' must read like 2027-01-31 or 2027-01-31T12:00:00Z.".formatted(field));
        }
    }
}
