package dev.fixproof.core.sandbox;

import java.util.List;

/**
 * What the engine confirmed of a cell.
 *
 * @param engine its name and version
 */
public record Isolation(String engine, List<Part> parts) {

    /** One guarantee, with what was read back or, where it does not hold, the mend. */
    public record Part(String name, boolean confirmed, String detail) {}

    public boolean holds() {
        return !parts.isEmpty() && parts.stream().allMatch(Part::confirmed);
    }
}
