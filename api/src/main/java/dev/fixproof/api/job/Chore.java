package dev.fixproof.api.job;

import java.util.UUID;

/** Housekeeping that one worker does for each tenant, every hour, outside any transaction. Declare a bean. */
public interface Chore {
    void tidy(UUID tenant);
}
