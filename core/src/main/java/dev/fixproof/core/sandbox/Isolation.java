package dev.fixproof.core.sandbox;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the engine confirmed of a cell.
 *
 * @param engine its name and version
 */
public record Isolation(String engine, List<Part> parts) {

    /** One guarantee, with what was read back or, where it does not hold, the mend. */
    public record Part(String name, boolean confirmed, String detail) {}

    /** One part of each name: the first that does not hold, or else the first. */
    public static List<Part> weakest(Collection<Part> parts) {
        Map<String, Part> byName = new LinkedHashMap<>();
        parts.forEach(part -> byName.merge(
                part.name(), part, (first, next) -> first.confirmed() && !next.confirmed() ? next : first));
        return List.copyOf(byName.values());
    }

    public boolean holds() {
        return !parts.isEmpty() && parts.stream().allMatch(Part::confirmed);
    }
}
