package dev.fixproof.api.person;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Slows the guessing of passwords. A try is counted before it is checked, so tries made at once gain nothing. */
@Component
class Throttle {
    private static final int TRIES_PER_ACCOUNT = 10;
    private static final Duration ACCOUNT_WINDOW = Duration.ofMinutes(15);
    private static final int TRIES_PER_CLIENT = 60;
    private static final Duration CLIENT_WINDOW = Duration.ofMinutes(1);

    private final Cache<String, Bucket> clients = Caffeine.newBuilder()
            .expireAfterAccess(CLIENT_WINDOW)
            .maximumSize(50_000)
            .build();
    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    Throttle(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    /** Bounds the hashing that one network address can ask of this process. */
    void countClient(String address) {
        Bucket tries = clients.get(address, key -> Bucket.builder()
                .addLimit(limit -> limit.capacity(TRIES_PER_CLIENT).refillGreedy(TRIES_PER_CLIENT, CLIENT_WINDOW))
                .build());
        if (!tries.tryConsume(1)) {
            throw new Problem(
                    ProblemType.RATE_LIMITED,
                    "Too many tries have come from your address. Wait a minute.",
                    CLIENT_WINDOW);
        }
    }

    /** Counts across replicas, whether or not anyone has that address. */
    void countAccount(UUID tenant, String email) {
        int tries = tenancy.get(tenant, () -> Sql.of(
                        """
                        insert into password_tries as known (email_hash, tries, expires_at) values (?, 1, ?)
                        on conflict (tenant_id, email_hash) do update
                        set tries = case when known.expires_at > now() then known.tries + 1 else 1 end,
                            expires_at = case when known.expires_at > now() then known.expires_at else excluded.expires_at end
                        returning tries""", DigestUtils.sha256Hex(email), Instant.now().plus(ACCOUNT_WINDOW))
                .on(jdbc)
                .query(Integer.class)
                .single());
        if (tries > TRIES_PER_ACCOUNT) {
            throw new Problem(
                    ProblemType.RATE_LIMITED,
                    "Too many wrong passwords. Wait %d minutes, or ask an admin for a new link."
                            .formatted(ACCOUNT_WINDOW.toMinutes()),
                    ACCOUNT_WINDOW);
        }
    }

    void forgive(String email) {
        Sql.of("delete from password_tries where email_hash = ?", DigestUtils.sha256Hex(email))
                .on(jdbc)
                .update();
    }
}
