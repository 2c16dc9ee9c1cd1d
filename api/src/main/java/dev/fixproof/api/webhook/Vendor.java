package dev.fixproof.api.webhook;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Who posts to a webhook, which decides how a delivery is signed and read. */
public enum Vendor {
    /** Any sender of Standard Webhooks, with a report as its payload. */
    STANDARD(null, "webhook-id"),
    GITHUB("X-GitHub-Event", "X-GitHub-Delivery"),
    SNYK("X-Snyk-Event", "X-Snyk-Transport-ID"),
    SEMGREP(null, null),
    GITLAB("X-Gitlab-Event", "Idempotency-Key");

    private static final int LONGEST_LOGGED = 200;

    private final @Nullable String eventHeader;
    private final @Nullable String idHeader;

    Vendor(@Nullable String eventHeader, @Nullable String idHeader) {
        this.eventHeader = eventHeader;
        this.idHeader = idHeader;
    }

    /** For the log only, since it is not signed. */
    @Nullable
    String event(HttpHeaders headers) {
        return logged(headers, eventHeader);
    }

    /** For the log only, where it finds the delivery in the vendor's own. */
    @Nullable
    String deliveryId(HttpHeaders headers) {
        return logged(headers, idHeader);
    }

    private static @Nullable String logged(HttpHeaders headers, @Nullable String name) {
        String value = name == null ? null : headers.getFirst(name);
        return value == null ? null : value.substring(0, Math.min(value.length(), LONGEST_LOGGED));
    }
}
