package dev.fixproof.api.idempotency;

import dev.fixproof.api.access.Caller;
import dev.fixproof.core.json.Json;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A POST's {@code Idempotency-Key}. A handler takes one as a parameter, and does its work through it. */
public final class Once {
    private final IdempotencyKeys keys;
    private final @Nullable String key;
    private final String route;

    Once(IdempotencyKeys keys, @Nullable String key, String route) {
        this.keys = keys;
        this.key = key;
        this.route = route;
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    /**
     * Does the work, unless this caller has sent this key before, and then returns what it gave that time. With a
     * key, the work runs in the transaction that stores its result as JSON, so the result must hold no secret.
     *
     * @param request what was asked, which a repeat must match
     */
    public <T> T run(Caller caller, Object request, Class<T> resultType, Supplier<T> work) {
        if (key == null) {
            return work.get();
        }
        String digest = DigestUtils.sha256Hex(route + "\n" + Json.mapper().writeValueAsString(request));
        return keys.once(caller, key, digest, resultType, work);
    }
}
