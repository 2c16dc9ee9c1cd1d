package dev.fixproof.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Run;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real packages, from the registries that this machine's own npm and Maven use. */
class DependencyFixIT {
    @TempDir
    Path work;

    @Test
    void anNpmBumpIsJudgedByWhatIsLockedAndInstalled() throws Exception {
        String registry = output(work, "npm", "config", "get", "registry").strip();
        Path source = npmProject("1.2.0", "1.2.0");
        write("kit/fixproof.yml", """
                version: 1
                image: fixproof/node
                env: {npm_config_registry: "%s"}
                install: npm ci --ignore-scripts
                dependency: {package: "pkg:npm/minimist", fixed: [0.2.4, 1.2.6]}
                benign:
                  - name: parses
                    run: node -p 'require("minimist")(["--name", "lamp"]).name'
                    expect: {contains: lamp}
                """.formatted(registry));

        List<JsonNode> proofs = verify(
                source,
                URI.create(registry).getAuthority(),
                patch(source, npmProject("1.2.6", "1.2.6")),
                patch(source, npmProject("1.2.3", "1.2.3")),
                patch(source, npmProject("0.2.4", "0.2.4")),
                patch(source, npmProject("1.2.6", "1.2.0")));

        assertThat(proofs.get(0).toString())
                .contains(
                        "\"outcome\":\"verified\"",
                        "\"method\":\"lockfile\"",
                        "\"trust\":\"structural\"",
                        "\"installed\":true");
        assertThat(proofs.get(1).path("reasons").toString()).isEqualTo("[\"dependency-still-vulnerable\"]");
        assertThat(proofs.get(2).path("reasons").toString()).isEqualTo("[\"dependency-downgraded\"]");
        assertThat(proofs.get(3).path("reasons").toString()).contains("lockfile-inconsistent");
    }

    @Test
    void aMavenBumpIsProvenWithTheProjectsOwnTests() throws Exception {
        try (InputStream pom = getClass().getResourceAsStream("maven-project.xml")) {
            write("src/pom.xml", new String(pom.readAllBytes(), UTF_8));
        }
        write("src/src/test/java/NamesTest.java", """
                public class NamesTest {
                    @org.junit.Test
                    public void dotsThatStayInside() {
                        org.junit.Assert.assertEquals("b", org.apache.commons.io.FilenameUtils.normalize("a/../b"));
                    }
                }""");
        write("kit/fixproof.yml", """
                version: 1
                image: fixproof/java
                env: {MAVEN_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
                install: mvn -B -q test
                dependency: {package: "pkg:maven/commons-io/commons-io", fixed: ["2.7"]}
                tests: {run: mvn -B -o test, report: "target/surefire-reports/*.xml"}
                limits: {pids: 256, seconds: 180}
                """);
        Path source = work.resolve("src");
        String hosts = Pattern.compile("https://([^/\\s]+)")
                .matcher(output(source, "mvn", "-B", "-ntp", "dependency:list-repositories"))
                .results()
                .map(url -> url.group(1))
                .distinct()
                .collect(Collectors.joining(","));

        JsonNode proof = verify(
                        source,
                        hosts,
                        write("bump.json", "[{\"file\": \"pom.xml\", \"find\": \"2.6\", \"replace\": \"2.7\"}]"))
                .get(0);

        assertThat(proof.path("outcome").asString()).as("%s", proof).isEqualTo("verified");
        assertThat(proof.at("/evidence/tests/passedAfter").asInt()).isOne();
    }

    private List<JsonNode> verify(Path source, String hosts, Path... patches) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("FIXPROOF_INSTALL_CACHE", work.resolve("cache").toString());
        List<Object> arguments = new ArrayList<>(List.of(
                "verify",
                "--json",
                "--source",
                source,
                "--kit",
                work.resolve("kit"),
                "--allow-host",
                hosts,
                "--patch"));
        arguments.addAll(List.of(patches));
        Run run = Run.with(environment, arguments.toArray());
        assertThat(run.jsonLines()).as(run.err()).hasSameSizeAs(patches);
        return run.jsonLines();
    }

    private Path npmProject(String wanted, String locked) throws Exception {
        String manifest = "{\"name\": \"app\", \"dependencies\": {\"minimist\": \"%s\"}}\n";
        String name = wanted + "-" + locked + "/package.json";
        Path folder = write(name, manifest.formatted(locked)).getParent();
        output(folder, "npm", "install", "--package-lock-only", "--no-audit");
        write(name, manifest.formatted(wanted));
        return folder;
    }

    private Path patch(Path before, Path after) throws IOException {
        return Files.write(
                work.resolve(after.getFileName() + ".diff"), Patches.diff(Folders.read(before), Folders.read(after)));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(work.resolve(name).getParent());
        return Files.writeString(work.resolve(name), text);
    }

    private static String output(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
