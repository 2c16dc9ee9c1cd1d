package dev.fixproof.core.report;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final Alert ALERT =
            Imported.of(Samples.of(ReportFormat.SARIF)).only();

    @Test
    void aParserThatFailsIsNotTakenForTheEndOfTheReport() {
        assertThatThrownBy(() -> ReadAhead.run(
                        alerts -> {
                            alerts.accept(ALERT);
                            throw new OutOfMemoryError("heap");
                        },
                        alert -> {}))
                .hasRootCauseMessage("heap");
    }

    @Test
    void aCallerThatFailsLeavesNoParserBehind() {
        AtomicReference<Thread> parser = new AtomicReference<>();

        assertThatThrownBy(() -> ReadAhead.run(
                        alerts -> {
                            parser.set(Thread.currentThread());
                            while (true) {
                                alerts.accept(ALERT);
                            }
                        },
                        alert -> {
                            throw new IllegalStateException("database");
                        }))
                .hasMessage("database");

        await().until(() -> !parser.get().isAlive());
    }
}
