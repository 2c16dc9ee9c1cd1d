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
                return new Scan(Alert.UNREADABLE, scanner.gate());
            }
            boolean finished = Scripts.trouble(exit, bench.kit().timeout()).isEmpty();
            return new Scan(finished ? alertIn(spool.input(), scanner) : Alert.UNREADABLE, scanner.gate());
        }
    }

    static Alert alertIn(InputStream report, Kit.Scanner scanner) {
        AtomicBoolean open = new AtomicBoolean();
        try {
            boolean complete = Reports.read(report, alert -> {
                        if (isAbout(scanner, alert.rule(), alert.path())) {
                            open.set(true);
                        }
                    })
                    .complete();
            if (open.get()) {
                return Alert.OPEN;
            }
            return complete ? Alert.ABSENT : Alert.UNREADABLE;
        } catch (FixproofException e) {
            if (e.code().blame() == ErrorCode.Blame.INPUT) {
                return Alert.UNREADABLE;
            }
            throw e;
        }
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
