package dev.fixproof.cli.verify;

import static dev.fixproof.cli.Example.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongCallTest {
    private static final Map<String, Path> PLACES =
            Map.of("SRC", SHOP.source(), "KIT", SHOP.kit(), "FIX", SHOP.patch("bound-parameter.diff"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --source SRC --patch FIX                      | --kit
            --source SRC --kit KIT                        | Give either --patch
            --source SRC --kit KIT --patch FIX --base x   | Give either --patch
            --source SRC --kit KIT --head x               | --head needs --base
            --source none --kit KIT --patch FIX           | --source: none does not exist
            --source FIX --kit KIT --patch FIX            | must be a folder
            --source SRC --kit SRC --patch FIX            | holds no fixproof.yml
            --source KIT --kit KIT --patch FIX            | the same folder
            --source SRC --kit KIT --patch none.diff      | none.diff does not exist
            --source SRC --kit KIT --patch SRC            | is a folder
            --source SRC --kit KIT --patch - --patch -    | only once
            --source SRC --kit KIT --patch FIX --jobs 0   | --jobs must be
            --source SRC --kit KIT --patch FIX --junit SRC | Is a directory
            """)
    void exitsWith2AndNamesTheMend(String call, String message) {
        Run run = Run.fixproof(Arrays.stream(("verify " + call).split(" ", -1))
                .map(word -> PLACES.containsKey(word) ? PLACES.get(word) : word)
                .toArray());

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aWrongKitIsNamedByPathAndLine(@TempDir Path kit) throws IOException {
        Files.writeString(kit.resolve("fixproof.yml"), "version: 1\nimage: fixproof/python\natacks: []\n");

        Run run = Run.fixproof("verify", "--source", SHOP.source(), "--kit", kit, "--patch", PLACES.get("FIX"));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(kit + "/fixproof.yml:3:", "atacks");
    }

    @Test
    void aServerWithoutATokenIsNotQuietlyReplacedByALocalRun() {
        Run run = Run.with(Map.of("FIXPROOF_URL", "http://fixproof.example"), SHOP.verify("bound-parameter.diff"));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("FIXPROOF_TOKEN");
    }

    @Test
    void anAddressWithoutASchemeIsRefused() {
        Run run = Run.with(Map.of("FIXPROOF_URL", "fixproof.example:8080", "FIXPROOF_TOKEN", "t"), "findings");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("FIXPROOF_URL must be an address");
    }
}
