package dev.fixproof.api.event;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.database.Rows;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import tools.jackson.databind.JsonNode;

/**
 * One event on its way to one subscription.
 *
 * @param id sent as {@code webhook-id}, the same on every try
 * @param responseStatus of the last try; null if it got no answer
 */
public record Delivery(
        UUID id,
        @JsonIgnore long seq,
        UUID subscriptionId,
        String type,
        JsonNode payload,
        Status status,
        int tries,
        @Nullable Integer responseStatus,
        @Nullable String problem,
        Instant createdAt,
        @Nullable Instant lastTriedAt,
        @Nullable Instant nextTryAt) {
    static final RowMapper<Delivery> ROWS = Rows.of(Delivery.class);

    /** Whether it arrived. */
    public enum Status {
        PENDING,
        DELIVERED,
        FAILED
    }
}
