package dev.fixproof.sandbox.pool;

import dev.fixproof.core.sandbox.Cell;

/** A cell whose containers are up, and that no proof has yet. */
public interface Started {

    boolean mayServe(String tenant);

    /** Whether it is as good as one that would be started now. */
    boolean isFit();

    /** {@code afterClose} runs once the cell is being removed. */
    Cell handTo(String tenant, Runnable afterClose);

    void discard();
}
