package dev.fixproof.cli.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Example;
import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KitIT {
    @TempDir
    Path folder;

    @Test
    void theGuideLeadsFromACurlCommandToAVerifiedPatchInTenLines() throws IOException, InterruptedException {
        String commands = Files.readString(Run.ROOT.resolve("docs/families.md")).split("```(sh)?\n", -1)[1];
        Files.createSymbolicLink(folder.resolve("examples"), Run.ROOT.resolve("examples"));
        Files.createSymbolicLink(folder.resolve("bin"), Run.ROOT.resolve("bin"));
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().remove("FIXPROOF_URL");

        Process process = shell.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(commands.lines().count()).isLessThanOrEqualTo(10);
        assertThat(printed).contains("STRONG", "VERIFIED", "generated attacks");
    }

    @Test
    void aServerGradesAKitToo() {
        Run run = Run.with(
                Server.shared().newTenant(),
                "kit",
                "check",
                "--json",
                "--source",
                Example.NODE.source(),
                "--kit",
                Example.NODE.kit());

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.jsonLines().get(0).path("exploitable").asBoolean()).isTrue();
    }

    @Test
    void checkSaysWhatIsMissingAndWhatAFixerCouldRead() throws IOException {
        Files.writeString(folder.resolve("fixproof.yml"), """
                version: 1
                image: fixproof/node
                env: {PORT: "8000"}
                target: {start: node server.js, port: 8000}
                flag: {file: /tmp/secret.txt}
                attacks:
                  - {name: shown, reported: true, http: {path: /static/../../tmp/secret.txt}}
                  - {name: copied, http: {path: /static/x, query: {a: 'require("./locate")'}}}
                benign:
                  - {name: gone, http: {path: /static/gone.html}}
                """);

        Run run = Run.fixproof("kit", "check", "--source", Example.NODE.source(), "--kit", folder);

        assertThat(run.exit()).as(run.err()).isEqualTo(3);
        assertThat(run.out())
                .containsPattern("fires +reported attack \"shown\"")
                .containsPattern("never fires +held-out attack \"copied\"")
                .contains(
                        "UNUSABLE", "no-held-out-attack", "feature-unchecked", "stands in server.js", "does not count");
    }
}
