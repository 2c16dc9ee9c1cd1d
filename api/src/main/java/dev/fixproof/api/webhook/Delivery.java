package dev.fixproof.api.webhook;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One post to a webhook. Its body is never kept, since it may hold a secret that the scanner found.
 *
 * @param detail what it changed, or why it was refused
 * @param deliveryId the vendor's own
 */
public record Delivery(
        @JsonIgnore long seq,
        Status status,
        String detail,
        @Nullable String event,
        @Nullable String deliveryId,
        Instant createdAt) {

    /** What became of it. All but the last are answered with 200. */
    public enum Status {
        STORED,
        DUPLICATE,
        IGNORED,
        REFUSED
    }
}
