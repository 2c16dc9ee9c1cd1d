package dev.fixproof.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class ExamplesIT {
    record Row(String example, String patch, String outcome, String reason) {}

    static Stream<Arguments> tableOfTheReadme() throws IOException {
        return Files.readAllLines(Run.ROOT.resolve("examples/README.md")).stream()
                .filter(line -> line.matches("\\| [a-z].*"))
                .map(line ->
                        Arrays.stream(line.split("\\|", -1)).map(String::strip).toList())
                .map(cells -> new Row(cells.get(1), cells.get(2), cells.get(3), cells.get(4)))
                .collect(groupingBy(Row::example))
                .entrySet()
                .stream()
                .map(entry -> Arguments.of(new Example(entry.getKey()), entry.getValue()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tableOfTheReadme")
    void everyPatchGetsItsListedOutcomeInOrder(Example example, List<Row> rows) {
        Run run = Run.fixproof(example.verify(Stream.concat(rows.stream().map(Row::patch), Stream.of("--json"))
                .toArray(String[]::new)));

        assertThat(run.exit()).as(run.err()).isEqualTo(1);
        assertThat(run.jsonLines()).zipSatisfy(rows, (proof, row) -> {
            assertThat(Path.of(proof.path("patch").asString())).isEqualTo(example.patch(row.patch()));
            assertThat(proof.path("outcome").asString()).as(proof.toString()).isEqualTo(row.outcome());
            if (!row.reason().isEmpty()) {
                assertThat(proof.path("reasons").valueStream().map(JsonNode::asString))
                        .contains(row.reason());
            }
        });
    }
}
