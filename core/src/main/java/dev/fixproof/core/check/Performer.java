package dev.fixproof.core.check;

import dev.fixproof.core.kit.Action;
import java.time.Duration;
import java.util.List;

/** Carries out a check's action against one running side. */
@FunctionalInterface
public interface Performer {

    /** The searches see all of the last response's body, or of the script's stdout. */
    Answer perform(Action action, Duration timeout, List<Search> searches);
}
