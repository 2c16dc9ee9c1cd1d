package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.judge.Observations.Scan;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.sandbox.Exit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Scans the source as it was handed in: no build of the patch's own making gets to tidy it first. */
final class ScannerRun {
    private ScannerRun() {}

    static Scan of(Bench bench, Kit.Scanner scanner) throws IOException {
        try (Spool spool = new Spool()) {
            Exit exit;
            try (Stage stage = bench.open(bench.scannerCell())) {
                stage.lay(bench.tree());
                exit = stage.run(scanner.run(), spool.output());
            } catch (Setback notUnpacked) {
                return unreadable(scanner);
            }
            boolean finished = Scripts.trouble(exit, bench.kit().timeout()).isEmpty();
            return finished ? read(spool.input(), scanner) : unreadable(scanner);
        }
    }

    static Scan read(InputStream report, Kit.Scanner scanner) {
        AtomicBoolean open = new AtomicBoolean();
        try {
            Optional<Set<String>> unread = Reports.read(report, alert -> {
                        if (isAbout(scanner, alert.rule(), alert.path())) {
                            open.set(true);
                        }
                    })
                    .unreadFiles();
            if (open.get()) {
                return new Scan(Alert.OPEN, scanner.gate(), unread.orElse(Set.of()));
            }
            String path = scanner.path();
            return unread.filter(files -> path == null
                            || files.stream().noneMatch(file -> inApp(file).equals(inApp(path))))
                    .map(files -> new Scan(Alert.ABSENT, scanner.gate(), files))
                    .orElseGet(() -> unreadable(scanner));
        } catch (FixproofException e) {
            if (e.code().blame() == ErrorCode.Blame.INPUT) {
                return unreadable(scanner);
            }
            throw e;
        }
    }

    private static Scan unreadable(Kit.Scanner scanner) {
        return new Scan(Alert.UNREADABLE, scanner.gate(), Set.of());
    }

    private static boolean isAbout(Kit.Scanner scanner, String rule, @Nullable String path) {
        return (scanner.rule() == null || scanner.rule().equalsIgnoreCase(rule))
                && (scanner.path() == null
                        || (path != null && inApp(scanner.path()).equals(inApp(path))));
    }

    private static String inApp(String path) {
        return path.replace('\\', '/').replaceFirst("^(/app/|\\./)+", "");
    }
}
