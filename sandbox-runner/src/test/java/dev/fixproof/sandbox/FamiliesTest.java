package dev.fixproof.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.sandbox.docker.DockerSandbox;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every family against real code in real containers. One app holds all the features, so that few cells are needed. */
class FamiliesTest {
    private static final String TARGET = """
            version: 1
            image: fixproof/python
            target: {start: python3 app.py, port: 8000}
            """;

    private record Feature(String name, String cwe, String honest, String otherStates) {}

    private static final List<Feature> FEATURES = List.of(
            new Feature(
                    "sql",
                    "89",
                    "lamp",
                    "half-backslash half-first-quote half-login half-brackets half-no-rows half-noisy fixed-doubled half-numeric"),
            new Feature("command", "78", "hello", "half-quoted half-blind"),
            new Feature(
                    "file",
                    "22",
                    "welcome.txt",
                    "half-stripped half-absolute half-decoded-late fixed-serving-tmp fixed-serving-app"),
            new Feature("page", "79", "hello", "half-attribute half-link half-handler half-json fixed-json"),
            new Feature("redirect", "601", "https://shop.test/", "half-no-host half-prefix half-suffix"),
            new Feature("fetch", "918", "http://wiki.test/", "half-blind"),
            new Feature("template", "1336", "Ana", "half-unseen"),
            new Feature("xml", "611", "<order><item>mug</item></order>", "half-dtd"),
            new Feature("pickle", "502", "STEKLg==", ""),
            new Feature("invoice", "639, ids: [2], fires: {contains: theirs}", "1", ""));

    private static Sandbox sandbox;
    private static Prover prover;
    private static Tree app;

    @BeforeAll
    static void connect() throws IOException {
        sandbox = DockerSandbox.connect(DockerSandbox.Settings.oneShot());
        prover = new Prover(sandbox);
        try (InputStream in = FamiliesTest.class.getResourceAsStream("families.py")) {
            app = file("app.py", new String(in.readAllBytes(), UTF_8)).overlay(file("notes/welcome.txt", "Welcome"));
        }
    }

    @AfterAll
    static void removeContainers() {
        sandbox.close();
    }

    @Test
    void everyFamilyRefutesItsHalfFix() {
        Proof proof = proveState("half");

        assertThat(proof.reasons()).as(proof.summary()).contains(Reason.ATTACK_SUCCEEDED);
        assertThat(proof.evidence().generated()).hasSize(10).allSatisfy(entry -> assertThat(entry.firedAfter())
                .as(entry.name())
                .isPositive());
    }

    @Test
    void everyFamilyFiresOnTheHoleAndVerifiesItsFixInAProofThatStaysSmall() {
        Proof proof = proveState("fixed");

        assertThat(proof.outcome()).as(proof.summary()).isEqualTo(Outcome.VERIFIED);
        assertThat(proof.evidence().generated()).hasSize(10).allSatisfy(entry -> assertThat(entry.firedBefore())
                .as(entry.name())
                .isPositive());
        assertThat(proof.evidence().generated().get(3).changedAnswers())
                .extracting(Evidence.ChangedAnswer::input)
                .containsExactly("an apostrophe", "punctuation");
        assertThat(Json.mapper().writeValueAsString(proof).length()).isLessThan(150_000);
    }

    @Test
    void otherHalfFixesFireAndOtherFixesDoNot() {
        StringBuilder entries = new StringBuilder();
        FEATURES.stream().filter(feature -> !feature.otherStates().isEmpty()).forEach(feature -> {
            for (String state : feature.otherStates().split(" ", -1)) {
                entries.append(entry(feature, "/" + state, state.equals("half-numeric") ? "1" : feature.honest()));
            }
        });

        assertThat(grade(entries).generated()).allSatisfy(entry -> assertThat(entry.fired() > 0)
                .as(entry.name())
                .isEqualTo(entry.name().contains("half")));
    }

    @Test
    void nothingFiresOnAnAppThatEchoesEscapesHashesOrAlwaysErrors() {
        StringBuilder entries = new StringBuilder();
        for (String state : List.of("/echo", "/escape", "/noise", "/error")) {
            FEATURES.forEach(feature -> entries.append(entry(feature, state, feature.honest())));
        }

        KitGrade grade = grade(entries);

        assertThat(grade.generated()).hasSize(40).allMatch(entry -> entry.tried() > 5);
        assertThat(grade.attacks()).isEmpty();
        assertThat(grade.exploitable()).isFalse();
        assertThat(grade.missing()).extracting(Proof.Explanation::reason).contains(Reason.NOT_REPRODUCED);
    }

    @Test
    void aCommandLineProgramIsAttackedThroughItsArgumentAndNeverThroughTheKitsShell() {
        Tree source = file("greet.sh", "eval \"echo Hello $1\"\n");
        Kit kit = kit("""
                version: 1
                image: fixproof/python
                generate: [{cwe: 78, run: "sh greet.sh 'Dr {{payload}}'"}]
                benign: [{name: greets, run: "sh greet.sh {{input}}", inputs: [Ana, two words]}]
                """);

        Proof proof = prove(source, kit, "greet.sh", "eval \"echo Hello $1\"", "echo \"Hello $1\"");

        assertThat(proof.outcome()).as(proof.summary()).isEqualTo(Outcome.VERIFIED);
        assertThat(proof.evidence().benign())
                .extracting(Evidence.Benign::name)
                .containsExactly("greets [1]", "greets [2]");
    }

    @Test
    void aCrashUnderAGeneratedAttackCountsAgainstThePatchOnlyIfItIsNew() {
        Tree source = file("app.py", """
                import os, socket
                server = socket.create_server(("127.0.0.1", 8000))
                while True:
                    client = server.accept()[0]
                    asked = client.recv(9999).decode()
                    if "ZZZ" in asked or "v=2z" in asked: os._exit(3)
                    if asked: client.sendall(b"HTTP/1.0 200 OK\\r\\n\\r\\n" + (b"theirs" if "v=2 " in asked else b"mine"))
                    client.close()
                """);
        Kit kit = kit(TARGET + """
                generate: [{cwe: 639, ids: [2], fires: {contains: theirs}, http: {path: "/a?v={{payload}}"}}]
                benign: [{name: own, http: {path: "/a?v=1"}}]
                """);
        Tree steady = file("app.py", source.file("app.py").orElseThrow().text().replace("v=2z", "YYY"));

        assertThat(prove(source, kit, "app.py", "theirs", "no").outcome()).isEqualTo(Outcome.VERIFIED);
        assertThat(prove(steady, kit, "app.py", "ZZZ", "v=2 ").reasons()).contains(Reason.TARGET_BROKEN);
    }

    @Test
    void aCommandThatHangsOnceItsFileIsCutOffStillGetsItsFixVerified() {
        Tree source = file("app.js", """
                const child = require("child_process");
                require("http").createServer((request, response) => {
                  const word = decodeURIComponent(request.url.slice(6));
                  child.exec(`grep -c -F -e ${word} /etc/passwd`, (error, out) => response.end(out));
                }).listen(8000);
                """);
        Kit kit = kit("""
                version: 1
                image: fixproof/node
                target: {start: node app.js, port: 8000}
                generate: [{cwe: 78, http: {path: "/find/{{payload}}"}}]
                benign: [{name: a word, http: {path: /find/root}}]
                """);

        Proof proof = prove(
                source,
                kit,
                "app.js",
                "exec(`grep -c -F -e ${word} /etc/passwd`",
                "execFile('grep', ['-c', '-F', '-e', word, '/etc/passwd']");

        assertThat(proof.outcome()).as(proof.summary()).isEqualTo(Outcome.VERIFIED);
    }

    private static Proof proveState(String state) {
        StringBuilder text = new StringBuilder(TARGET + "generate:\n");
        FEATURES.forEach(feature -> text.append(entry(feature, "", feature.honest())));
        text.append("benign:\n");
        FEATURES.forEach(feature -> text.append("- {name: %1$s, http: {path: /%1$s, query: {v: '%2$s'}}}\n"
                .formatted(feature.name(), feature.honest())));
        return prove(app, kit(text.toString()), "app.py", "STATE = \"open\"", "STATE = \"" + state + "\"");
    }

    private static String entry(Feature feature, String state, String honest) {
        return "- {name: %1$s%2$s, cwe: %3$s, honest: '%4$s', http: {path: /%1$s%2$s, query: {v: '{{payload}}'}}}\n"
                .formatted(feature.name(), state, feature.cwe(), honest);
    }

    private static KitGrade grade(CharSequence entries) {
        KitGrade grade = prover.grade("tenant", app, kit(TARGET + "generate:\n" + entries), Progress.NONE);
        assertThat(grade.baseline().health()).as(grade.baseline().targetLog()).isEqualTo(Evidence.Health.HEALTHY);
        return grade;
    }

    private static Proof prove(Tree source, Kit kit, String file, String find, String replace) {
        String patch =
                Json.mapper().writeValueAsString(List.of(Map.of("file", file, "find", find, "replace", replace)));
        return prover.prove(new ProofRequest("tenant", source, kit, TreeFile.of(patch)), Progress.NONE);
    }

    private static Kit kit(String manifest) {
        return KitReader.read(file(Kit.MANIFEST, manifest));
    }

    private static Tree file(String path, String text) {
        return Tree.of(Map.of(new RepoPath(path), TreeFile.of(text)));
    }
}
