package dev.fixproof.cli.shell;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.proof.Outcome;
import java.util.Collection;

/** What the process tells its caller. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int REFUTED = 1;
    public static final int WRONG_CALL = 2;
    public static final int INSUFFICIENT_EVIDENCE = 3;
    public static final int INFRASTRUCTURE = 4;

    private ExitCode() {}

    /**
     * The code for several proofs. A refutation comes first, since no retry undoes it. An error comes next, since 3
     * promises that no patch is refuted, and nobody knows that of a patch that was never tried.
     */
    public static int of(Collection<Outcome> outcomes) {
        if (outcomes.contains(Outcome.NOT_VERIFIED)) {
            return REFUTED;
        }
        if (outcomes.isEmpty() || outcomes.contains(Outcome.ERROR)) {
            return INFRASTRUCTURE;
        }
        return outcomes.contains(Outcome.INSUFFICIENT_EVIDENCE) ? INSUFFICIENT_EVIDENCE : OK;
    }

    public static int of(FixproofException fault) {
        return switch (fault.code().blame()) {
            case INPUT -> WRONG_CALL;
            case INFRASTRUCTURE -> INFRASTRUCTURE;
        };
    }
}
