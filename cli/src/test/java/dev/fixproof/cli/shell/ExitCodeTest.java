package dev.fixproof.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.proof.Outcome;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitCodeTest {
    @ParameterizedTest
    @CsvSource({
        "VERIFIED VERIFIED, 0",
        "VERIFIED INSUFFICIENT_EVIDENCE, 3",
        "INSUFFICIENT_EVIDENCE NOT_VERIFIED, 1",
        "ERROR NOT_VERIFIED, 1",
        "INSUFFICIENT_EVIDENCE ERROR, 4",
        "VERIFIED ERROR, 4"
    })
    void aRefutationOutranksAnErrorWhichOutranksThinEvidence(String outcomes, int code) {
        assertThat(ExitCode.of(Arrays.stream(outcomes.split(" ", -1))
                        .map(Outcome::valueOf)
                        .toList()))
                .isEqualTo(code);
    }
}
