package dev.fixproof.api.webhook;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where one vendor posts findings for one project.
 *
 * @param oldSecretExpiresAt until when the secret from before the last rotation is accepted too
 */
public record Webhook(
        UUID id,
        UUID tenantId,
        @JsonIgnore long seq,
        String name,
        Vendor vendor,
        String project,
        @Nullable String branch,
        @Nullable Instant oldSecretExpiresAt,
        Instant createdAt) {

    /** What follows the service's address in the URL that the vendor is given. */
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public String path() {
        return "/api/v1/hooks/" + tenantId + "/" + id;
    }
}
