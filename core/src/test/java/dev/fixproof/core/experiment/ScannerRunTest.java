package dev.fixproof.core.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.judge.Observations.Scan;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence.Alert;
import java.io.ByteArrayInputStream;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScannerRunTest {
    private static final String OLD = "{\"filename\": \"./old.py\", \"reason\": \"syntax error\"}";

    @Test
    void namesEveryFileThatWasSkipped() {
        assertThat(bandit(OLD + "," + OLD.replace("old", "new")))
                .isEqualTo(new Scan(Alert.ABSENT, true, Set.of("old.py", "new.py")));
    }

    @Test
    void silenceMeansNothingIfTheAlertsFileOrAnUnnamedOneWasSkipped() {
        assertThat(bandit(OLD + "," + OLD.replace("old", "app")).alert()).isEqualTo(Alert.UNREADABLE);
        assertThat(bandit(OLD + ", {\"reason\": \"crashed\"}").alert()).isEqualTo(Alert.UNREADABLE);
    }

    private static Scan bandit(String errors) {
        String report = """
                {"errors": [%s], "generated_at": "2027-01-01T00:00:00Z", "metrics": {"_totals": {}}, "results": []}
                """.formatted(errors);
        return ScannerRun.read(
                new ByteArrayInputStream(report.getBytes(UTF_8)), new Kit.Scanner("bandit", "B608", "app.py", true));
    }
}
