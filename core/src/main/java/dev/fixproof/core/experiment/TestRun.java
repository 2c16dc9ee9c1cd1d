package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.check.Tail;
import dev.fixproof.core.install.Installed;
import dev.fixproof.core.judge.Observations.TestResults;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the project's own tests, as the baseline has them, in a cell that no attack touches. */
final class TestRun {
    /** How many folders {@code **} in a report pattern may stand for; sh has no such pattern of its own. */
    private static final int MAX_DEPTH = 8;

    private static final String DELETE = """
            for f in %s; do
              [ -e "$f" ] || [ -L "$f" ] || continue
              rm -rf -- "$f" || exit
            done""";
    private static final String COLLECT = """
            set --
            for f in %s; do [ -f "$f" ] && set -- "$@" "$f"; done
            [ $# -gt 0 ] && tar chf - -- "$@"
            """;

    private TestRun() {}

    static TestResults of(Bench bench, Kit.Tests tests, Tree unpatched) throws IOException {
        List<Glob> globs = tests.protect().stream().map(Glob::of).toList();
        Predicate<RepoPath> isProtected = path -> globs.stream().anyMatch(glob -> glob.matches(path));
        Tree originals = unpatched.filter(isProtected);
        String report = tests.report();
        Tree restored = bench.tree().filter(isProtected.negate()).overlay(originals);
        // An install that is given the whole source may compile the tests, so it must be given the original ones.
        Installed installed = bench.installFor(restored);
        if (installed.failure() != null) {
            return none(tests, "With the original tests in place, the install %s.".formatted(installed.failure()));
        }
        try (Stage stage = bench.open(bench.testsCell())) {
            stage.startServices();
            stage.lay(restored.overlay(installed.files()).overlay(originals));
            stage.build();
            if (bench.kit().build() != null) {
                // The patch's own build may have rewritten the tests.
                stage.lay(originals);
            }
            if (report != null
                    && !stage.chore(DELETE.formatted(shellPatterns(report)), "", "", OutputStream.nullOutputStream())
                            .succeeded()) {
                return none(tests, "An old test report could not be removed.");
            }
            Tail stdout = new Tail();
            Exit exit = stage.run(tests.run(), stdout);
            stage.confirmCellIntact();
            String log = stdout.followedBy(exit.stderr())
                    + Scripts.trouble(exit, bench.kit().timeout())
                            .map("\n[it %s]"::formatted)
                            .orElse("");
            return report == null
                    ? new TestResults(
                            false, exit.succeeded(), exit.limitsHit().contains(Limit.TIME), Map.of(), Set.of(), log)
                    : collect(stage, report, exit, log);
        } catch (Setback setback) {
            return none(tests, "With the original tests in place, the code %s.".formatted(setback.problem()));
        }
    }

    private static TestResults collect(Stage stage, String report, Exit exit, String log) throws IOException {
        JUnitReports reports = new JUnitReports();
        try (Spool spool = new Spool()) {
            if (stage.chore(COLLECT.formatted(shellPatterns(report)), "", "", spool.output())
                    .succeeded()) {
                try (InputStream tar = spool.input()) {
                    reports.readAll(tar);
                }
            }
        }
        return new TestResults(
                true, exit.succeeded(), exit.limitsHit().contains(Limit.TIME), reports.passed(), reports.failed(), log);
    }

    private static TestResults none(Kit.Tests tests, String why) {
        return new TestResults(tests.report() != null, false, why.contains("timed out"), Map.of(), Set.of(), why);
    }

    /** Everything but the wildcards is escaped, so that the pattern stays a pattern. */
    static String shellPatterns(String glob) {
        String escaped = glob.replaceAll("([^\\w*?/.\\[\\]!-])", "\\\\$1").replace("\\\n", "?");
        return expand(escaped.endsWith("**") ? escaped + "/*" : escaped)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> expand(String pattern) {
        int at = pattern.indexOf("**/");
        if (at < 0) {
            return Stream.of(pattern);
        }
        return IntStream.rangeClosed(0, MAX_DEPTH)
                .mapToObj(depth -> pattern.substring(0, at) + "*/".repeat(depth) + pattern.substring(at + 3))
                .flatMap(TestRun::expand);
    }
}
