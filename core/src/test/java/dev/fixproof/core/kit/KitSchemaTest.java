package dev.fixproof.core.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KitSchemaTest {
    private static final Path ROOT = Path.of(System.getProperty("fixproof.root"));
    private static final Path SCHEMA = ROOT.resolve("docs/kit.schema.json");

    @Test
    void acceptsTheExamplesAndRefusesATypo() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(SCHEMA));
        try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
            List<Path> kits = files.filter(file -> file.endsWith(Kit.MANIFEST)).toList();
            assertThat(kits).isNotEmpty();
            for (Path kit : kits) {
                assertThat(schema.validate(Files.readString(kit), InputFormat.YAML))
                        .as("%s", kit)
                        .isEmpty();
            }
        }
        assertThat(schema.validate(Kits.WEB + "atacks: []", InputFormat.YAML)).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zzzzzz: 1                                  | /properties
            attacks: [{zzzzzz: 1}]                     | /properties/attacks/items/properties
            generate: [{zzzzzz: 1}]                    | /properties/generate/items/properties
            benign: [{zzzzzz: 1}]                      | /properties/benign/items/properties
            benign: [{name: a, http: {zzzzzz: 1}}]     | /$defs/request/properties
            services: {db: {zzzzzz: 1}}                | /properties/services/additionalProperties/properties
            tests: {zzzzzz: 1}                         | /properties/tests/properties
            scanner: {zzzzzz: 1}                       | /properties/scanner/properties
            limits: {zzzzzz: 1}                        | /properties/limits/properties
            """)
    void hasTheKeysThatTheReaderKnows(String unknownKey, String pointer) {
        String refusal = catchThrowable(() -> Kits.read(Kits.WEB + unknownKey)).getMessage();
        String[] known =
                refusal.replaceFirst(".*The keys here are: (.*)\\.", "$1").split(", ", -1);

        assertThat(Json.mapper().readTree(SCHEMA).at(pointer).propertyNames()).containsExactlyInAnyOrder(known);
    }
}
