package dev.fixproof.cli.verify;

import static dev.fixproof.cli.Example.NODE;
import static dev.fixproof.cli.Example.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Run;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class VerifyIT {
    @TempDir
    Path folder;

    @Test
    void aPersonIsToldWhichAttackFiredAndWhichFieldChanged() {
        Run run = Run.fixproof(SHOP.verify("moved-to-helper.diff", "price-dropped.diff"));

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out())
                .containsSubsequence(
                        "NOT VERIFIED",
                        "moved-to-helper.diff",
                        "attack-succeeded: ",
                        "Held-out attack \"lower case\" fired",
                        "GET /search?q=",
                        "(200)",
                        "Scanner: alert closed",
                        "price-dropped.diff",
                        "regression: ",
                        "Benign check \"one word\" failed",
                        "price",
                        "2 patches: 2 not verified");
    }

    @Test
    void aLogIsShownWithoutItsControlCodesOnScreenAndInJUnitXml() throws Exception {
        Path report = folder.resolve("reports/proof.xml");
        String patch = """
                --- /dev/null
                +++ b/build.sh
                @@ -0,0 +1 @@
                +printf '\\033[2J<&>it broke\\0\\n'; exit 1
                """;
        Path kit = kit("build: test ! -f build.sh || sh build.sh\n");

        Run run = Run.typing(
                patch, Map.of(), "verify", "--source", NODE.source(), "--kit", kit, "--patch", "-", "--junit", report);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out())
                .contains("target-broken", "| \\u001b[2J<&>it broke")
                .doesNotContain("\u001b");
        Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate("//testsuite[@tests=1][@failures=1]/testcase/failure[@type='not-verified']", xml))
                .contains("<&>it broke");
    }

    @Test
    void aKitThatReproducesNothingExitsWith3AndShowsWhatItsAttacksGot() throws IOException {
        Path kit = kit("");
        Path manifest = kit.resolve("fixproof.yml");
        Files.writeString(manifest, Files.readString(manifest).replace("secret.txt}}", "other.txt}}"));

        Run run = Run.fixproof(
                "verify", "--source", NODE.source(), "--kit", manifest, "--patch", NODE.patch("kept-inside-root.diff"));

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).contains("INSUFFICIENT EVIDENCE", "not-reproduced", "blocked on the baseline", "(404)");
    }

    @Test
    void outputRedirectedIntoTheSourceDoesNotCountAsAnEdit() throws IOException {
        Path result = Files.createFile(folder.resolve("result.json"));
        Path kit = kit("");
        Tree source = Inputs.source(folder, kit, Inputs.kit(kit));

        Files.writeString(result, "{}");

        assertThat(source.files()).hasSize(1);
        assertThat(source.file("result.json").orElseThrow().text()).isEmpty();
    }

    private Path kit(String more) throws IOException {
        Path kit = Files.createDirectory(folder.resolve("kit"));
        Files.writeString(
                kit.resolve("fixproof.yml"), Files.readString(NODE.kit().resolve("fixproof.yml")) + more);
        return kit;
    }
}
