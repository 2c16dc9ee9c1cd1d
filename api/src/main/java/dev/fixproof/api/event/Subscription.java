package dev.fixproof.api.event;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * An address that is told of events.
 *
 * @param events empty for all, and likewise {@code projects}
 * @param enabled false once the address has answered 410, or an admin has paused it
 */
public record Subscription(
        UUID id,
        @JsonIgnore long seq,
        String url,
        List<String> events,
        List<String> projects,
        boolean enabled,
        Instant createdAt) {}
