package dev.fixproof.api.job;

import dev.fixproof.core.json.Words;
import java.util.UUID;

/** Work that a worker does for one tenant. Declare a bean, and {@link Jobs#enqueue} its type. */
public interface Job {

    /** Each lane has its own queue and threads, so that a webhook never waits behind a proof. */
    enum Lane {
        GENERAL,
        SANDBOX;

        String table() {
            return Words.of(this) + "_jobs";
        }
    }

    /** A kind of job. Its name is stored in the queue. */
    record Type(String name, Lane lane) {}

    Type type();

    /**
     * Runs outside any transaction, at least once: a dead worker's job runs again, and so does one that throws, with
     * back-off and without end. A job that can fail for good must count its tries, record the failure and return. The
     * subject, or the whole tenant, may be gone by now.
     */
    void run(UUID tenant, UUID subject);
}
