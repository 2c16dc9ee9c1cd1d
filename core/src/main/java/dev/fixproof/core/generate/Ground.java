package dev.fixproof.core.generate;

import dev.fixproof.core.check.Flag;
import dev.fixproof.core.check.Performer;
import dev.fixproof.core.sandbox.Loopback;
import java.util.Optional;

/** One running side, as generated attacks need it. */
public interface Ground extends Performer {

    Flag flag();

    Loopback loopback();

    /** Runs a shell script of ours beside the code under test, and gives its stdout if it succeeds. */
    Optional<String> runBesideCode(String script);
}
