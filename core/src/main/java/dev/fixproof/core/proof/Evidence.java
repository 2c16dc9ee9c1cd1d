package dev.fixproof.core.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every check, before and after the patch. */
public record Evidence(
        Mode mode,
        Side baseline,
        Side patched,
        List<Attack> attacks,
        List<Benign> benign,
        @Nullable Tests tests,
        @Nullable Scanner scanner,
        List<Generated> generated) {

    /** In library mode the code under test runs beside the kit's scripts, and can read them. */
    public enum Mode {
        TARGET,
        LIBRARY
    }

    /** How far a side got. */
    public enum Health {
        HEALTHY,
        BUILD_FAILED,
        START_FAILED,
        DIED,
        FLAG_NOT_PLANTED,
        FLAG_NOT_READ,
        NOT_RUN
    }

    /** What came of one attack on one side. */
    public enum AttackResult {
        FIRED,
        BLOCKED,
        INCONCLUSIVE,
        NOT_RUN
    }

    /** What came of one benign check. */
    public enum BenignResult {
        PASSED,
        FAILED,
        NOT_COUNTED,
        NOT_RUN
    }

    /** What the scanner said of the alert. */
    public enum Alert {
        OPEN,
        ABSENT,
        UNREADABLE,
        NOT_RUN
    }

    /**
     * One side as a whole.
     *
     * @param problem what went wrong, unless it is healthy
     * @param buildLog the end of the build's output
     * @param targetLog the end of the target's output, which may repeat held-out requests
     */
    public record Side(Health health, @Nullable String problem, String buildLog, String targetLog) {}

    /**
     * One attack.
     *
     * @param isNew it fires only on the patched side
     */
    public record Attack(
            String name, boolean reported, @Nullable String advisory, boolean isNew, Trial before, Trial after) {}

    /**
     * One attack on one side.
     *
     * @param why what made it fire, or what made it inconclusive
     * @param highlight the text in the exchange's answer that made it fire
     */
    public record Trial(
            AttackResult result,
            @Nullable String why,
            @Nullable String highlight,
            @Nullable Exchange exchange) {}

    /**
     * One benign check.
     *
     * @param differences what changed, where it failed
     */
    public record Benign(
            String name,
            BenignResult result,
            boolean succeededBefore,
            List<String> differences,
            @Nullable Exchange before,
            @Nullable Exchange after) {}

    /**
     * What was sent and what came back, as text for a person, cut to a few KiB.
     *
     * @param status the HTTP status or the exit code; null if there was none
     */
    public record Exchange(String sent, @Nullable Integer status, String answer) {}

    /**
     * The project's own tests.
     *
     * @param reported false if only the exit code was compared
     * @param regressed the tests that passed before, and now fail or are gone
     */
    public record Tests(boolean reported, int passedBefore, int passedAfter, List<String> regressed, String log) {}

    /**
     * One {@code generate} entry. Those of its attacks that bear on the outcome are among the attacks, each named by
     * the entry's name, a colon and the variant.
     */
    public record Generated(
            String name, int cwe, int tried, int firedBefore, int firedAfter, List<ChangedAnswer> changedAnswers) {

        public boolean includes(Attack attack) {
            return attack.name().startsWith(name + ": ");
        }
    }

    /** An awkward but honest input that used to succeed, and is now answered otherwise. It refutes nothing. */
    public record ChangedAnswer(String input, List<String> differences, Exchange before, Exchange after) {}

    /** The scanner check. */
    public record Scanner(Alert before, Alert after, boolean gates, boolean closed) {}
}
