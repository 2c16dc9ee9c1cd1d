package dev.fixproof.cli.proof;

import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.BenignResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A proof's checks, counted on one line. */
final class Tally {
    private Tally() {}

    static String of(Evidence evidence) {
        List<String> parts = new ArrayList<>();
        List<Evidence.Attack> attacks = evidence.attacks();
        long generated = evidence.generated().stream()
                .mapToLong(Evidence.Generated::tried)
                .sum();
        long written = attacks.stream()
                .filter(attack -> evidence.generated().stream().noneMatch(entry -> entry.includes(attack)))
                .count();
        if (written + generated > 0) {
            parts.add("Attacks that fire, of %d%s: %s before, %s after."
                    .formatted(
                            written + generated,
                            generated == 0 ? "" : " (%d generated)".formatted(generated),
                            fired(attacks, Evidence.Attack::before),
                            fired(attacks, Evidence.Attack::after)));
        }
        long passed = count(evidence, BenignResult.PASSED);
        long counted = passed + count(evidence, BenignResult.FAILED);
        if (counted > 0) {
            parts.add("Benign checks: %d of %d pass.".formatted(passed, counted));
        }
        Evidence.Tests tests = evidence.tests();
        if (tests != null) {
            parts.add(
                    tests.reported()
                            ? "Tests that pass: %d before, %d after."
                                    .formatted(tests.passedBefore(), tests.passedAfter())
                            : "Tests: only the exit code was compared.");
        }
        Evidence.Scanner scanner = evidence.scanner();
        if (scanner != null) {
            parts.add(
                    scanner.closed()
                            ? "Scanner: alert closed."
                            : "Scanner: %s before, %s after."
                                    .formatted(
                                            ProofPrinter.spoken(scanner.before()),
                                            ProofPrinter.spoken(scanner.after())));
        }
        if (evidence.mode() == Evidence.Mode.LIBRARY) {
            parts.add("Library mode: the code under test could read the kit's scripts.");
        }
        return String.join(" ", parts);
    }

    /** A side that never ran has not stopped any attack, so it gets no zero. */
    private static String fired(List<Evidence.Attack> attacks, Function<Evidence.Attack, Evidence.Trial> side) {
        List<AttackResult> results =
                attacks.stream().map(side).map(Evidence.Trial::result).toList();
        return !results.isEmpty() && results.stream().allMatch(result -> result == AttackResult.NOT_RUN)
                ? "not run"
                : Long.toString(results.stream()
                        .filter(result -> result == AttackResult.FIRED)
                        .count());
    }

    private static long count(Evidence evidence, BenignResult result) {
        return evidence.benign().stream()
                .filter(check -> check.result() == result)
                .count();
    }
}
