package dev.fixproof.core.experiment;

import static java.util.Objects.requireNonNull;

import dev.fixproof.core.judge.Observations;
import dev.fixproof.core.judge.Observations.Scan;
import dev.fixproof.core.judge.Observations.TestResults;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Progress.Step;
import dev.fixproof.core.tree.Tree;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * One whole side: its checks, its tests and its scan, each in a cell of its own and all at once.
 *
 * @param dependable false if a time limit cut something short, so that another run might see more
 */
record SideRun(Observations observations, boolean dependable) {

    /** {@code unpatched} is where protected test files come from. */
    static SideRun of(Bench bench, Tree unpatched, CompletableFuture<Boolean> baselineAnswered) {
        Kit.Tests tests = bench.kit().tests();
        Kit.Scanner scanner = bench.kit().scanner();
        try (Tasks tasks = new Tasks()) {

            Future<Scan> scanned = scanner == null ? null : tasks.start(() -> ScannerRun.of(bench, scanner));
            bench.install();
            boolean testable = tests != null && bench.installed().failure() == null;
            Future<TestResults> tested =
                    testable ? tasks.start(() -> TestRun.of(bench, requireNonNull(tests), unpatched)) : null;
            Observations checked;
            boolean dependable;
            try (CheckRun checks = new CheckRun(bench)) {
                checked = checks.observe(baselineAnswered);
                dependable = checked.healthy() && !checks.sawTimeout();
            }
            if (bench.isBaseline() && !checked.healthy()) {
                return new SideRun(checked, false);
            }
            TestResults results = null;
            if (tested != null) {
                bench.report(Step.TESTS);
                results = Tasks.join(tested);
                dependable &= !results.timedOut()
                        && (results.exitedZero() || !results.passed().isEmpty());
            }
            Scan scan = null;
            if (scanned != null) {
                bench.report(Step.SCANNER);
                scan = Tasks.join(scanned);
                dependable &= scan.alert() != Alert.UNREADABLE;
            }
            return new SideRun(checked.with(results, scan), dependable);
        } finally {
            bench.report(Step.DONE);
        }
    }
}
