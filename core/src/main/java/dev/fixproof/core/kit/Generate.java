package dev.fixproof.core.kit;

import dev.fixproof.core.family.Family;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A family of held-out attacks, aimed at one spot.
 *
 * @param honest values that the spot accepts: the entry's own, or those that benign checks put there
 * @param ids of objects that belong to someone else
 * @param fires how to know such an object, in place of the flag
 */
public record Generate(
        String name,
        Family family,
        Spot spot,
        List<String> honest,
        List<String> ids,
        @Nullable Match fires,
        @Nullable Double seconds,
        @Nullable String advisory) {

    public static final String MARK = "{{payload}}";
}
