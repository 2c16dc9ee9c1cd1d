package dev.fixproof.core.sandbox;

/**
 * Makes cells. Safe for many threads, and never waits for capacity: callers bound how many proofs run at once.
 *
 * <p>Here and in everything that a cell hands out, a fault of the sandbox is a {@code FixproofException} with an
 * infrastructure code, and an interrupt ends the call with {@code CANCELLED}. What the tenant's code does is a value.
 */
public interface Sandbox extends AutoCloseable {

    /** Returns a new cell whose containers run nothing yet. The caller checks {@link Cell#isolation()} first. */
    Cell open(CellSpec spec);

    /** Asks, without waiting, that this many unused cells of the shape be started ahead of need. */
    void prepare(CellSpec spec, int count);

    /** The immutable id of an image, fetched first if need be. */
    String imageId(String image);

    /** Removes every container that is left, and waits until they are gone. */
    @Override
    void close();
}
