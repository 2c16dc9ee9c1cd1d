package dev.fixproof.core.kit;

import static dev.fixproof.core.kit.Kits.WEB;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KitReaderTest {
    private static final String FULL = WEB + """
            env: {PORT: 8000, CODE: 007}
            services:
              db: {image: fixproof/postgres, start: scratch-postgres, port: 5432}
            attacks:
              - name: union
                reported: true
                http:
                  - {path: /login, form: {user: bo}, expect: {status: 200}}
                  - {path: /search, query: {q: [a, "b c"]}, json: {n: 1, s: "1", z: null, l: [true]}}
              - {name: blind, run: python3 /kit/blind.py, fires: Marker, fresh: true, seconds: 2.5}
            benign:
              - {name: plain, run: [cat], stdin: text, expect: {contains: text}}
            tests: {run: pytest, report: "out/*.xml"}
            scanner: {run: bandit -r ., rule: B608, gate: false}
            limits: {memory: 1G, seconds: 5}
            """;

    @ParameterizedTest
    @CsvSource({
        "test.mjs,true",
        "lib/test-parse.js,true",
        "parse-test.cjs,true",
        "run_tests.sh,true",
        "TestParser.java,true",
        "src/ParserTest.java,true",
        "latest.js,false",
        "testimonials.js,false",
        "Testimonial.java,false"
    })
    void protectsWhatTheUsualRunnersTakeForTests(String path, boolean isTest) {
        List<String> patterns =
                Kits.read(WEB + "tests: {run: node --test}\n").tests().protect();

        assertThat(patterns.stream().anyMatch(pattern -> Glob.of(pattern).matches(new RepoPath(path))))
                .isEqualTo(isTest);
    }

    @Test
    void readsEveryPart() {
        Kit kit = Kits.read(FULL, "blind.py", "", "overlay/harness.py", "");

        assertThat(kit.env()).containsEntry("PORT", "8000").containsEntry("CODE", "007");
        assertThat(kit.images()).containsExactly("fixproof/postgres", "fixproof/python");
        assertThat(kit.limits()).isEqualTo(new Limits(1L << 30, 64, 1, 384L << 20));
        assertThat(kit.timeout()).isEqualTo(Duration.ofSeconds(5));
        assertThat(kit.reportedAttacks()).extracting(Attack::name).containsExactly("union");
        Request search =
                ((Action.Http) kit.attacks().get(0).action()).requests().get(1);
        assertThat(search.method()).isEqualTo("POST");
        assertThat(search.query()).extracting(Request.Field::value).containsExactly("a", "b c");
        assertThat(Json.mapper().writeValueAsString(search.json()))
                .isEqualTo("{\"n\":1,\"s\":\"1\",\"z\":null,\"l\":[true]}");
        assertThat(kit.attacks().get(1).fires().sign()).isEqualTo(Fires.Sign.MARKER);
        assertThat(kit.benign().get(0).action()).isEqualTo(new Action.Script(List.of("cat"), "text"));
        assertThat(kit.overlay().file("harness.py")).isPresent();
    }

    @Test
    void usesTheDefaultLimitsForWhatIsLeftOut() {
        assertThat(Kits.read(WEB + "limits: {seconds: 5}").limits()).isEqualTo(Limits.DEFAULT);
    }

    @Test
    void scriptsNeverSeeTheManifestOrItsBackups() {
        Kit kit = Kits.read(WEB, "fixproof.yml~", "", ".fixproof.yml.swp", "", "a.py", "");

        assertThat(kit.scriptFiles().files().keySet()).containsExactly(new RepoPath("a.py"));
    }

    @Test
    void readsAManifestAsWindowsSavesIt() {
        List<Attack> clean = Kits.read(FULL, "blind.py", "").attacks();
        String crlf = FULL.replace("\n", "\r\n");
        Tree utf16 =
                Tree.of(Map.of(new RepoPath(Kit.MANIFEST), TreeFile.of(TreeFile.Kind.REGULAR, crlf.getBytes(UTF_16))));

        assertThat(Kits.read("\uFEFF" + crlf, "blind.py", "").attacks()).isEqualTo(clean);
        assertThat(KitReader.read(utf16.overlay(Kits.tree("blind.py", ""))).attacks())
                .isEqualTo(clean);
    }

    @Test
    void sharesSettingsThroughAnchors() {
        Kit kit = Kits.read(WEB + """
                attacks:
                  - &first {name: one, reported: true, http: {path: /a}}
                  - {<<: *first, name: two}
                """);

        assertThat(kit.reportedAttacks()).extracting(Attack::name).containsExactly("one", "two");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            atacks: []                                                   | unknown key 'atacks'. Did you mean 'attacks'?
            Build: make                                                  | Did you mean 'build'?
            image: other                                                 | 'image' is already set on line 2
            benign: [{name: a, run: x}, {name: a, run: y}]               | duplicate name 'a'
            attacks: [{name: a, run: python3 /kit/gone.py}]              | the script /kit/gone.py is missing
            attacks: [{name: a, run: [sh, /kit/gone]}]                   | the script /kit/gone is missing
            attacks: [{name: a}]                                         | 'http' is missing
            attacks: [{name: a, run: x, http: {path: /}}]                | 'http' and 'run' cannot go together
            attacks: [{name: a, run: x, fires: always}]                  | must be flag, marker, timeout
            attacks: [{name: a, run: x, fires: {}}]                      | anything would match
            attacks: [{name: a, run: x, fires: {status: 200}}]           | unknown key 'status'
            attacks: [{name: a, http: {path: /}, fires: marker}]         | only a script prints a marker
            attacks: [{name: a, http: {path: /}, fires: {matches: '('}}] | not a regular expression
            attacks: [{name: a, http: {path: search}}]                   | Write /search
            attacks: [{name: a, http: {path: /, headers: {X: "a\\nb"}}}] | a value on one line
            benign: [{name: a, http: {path: /, expect: {status: 200}}}]  | Move it up
            build: sh /kit/build.sh                                      | Put the file under overlay/
            env: {FLAG: x}                                               | FLAG is set by Fixproof
            limits: {memory: 512}                                        | such as 512m
            limits: {seconds: 30s}                                       | with no unit
            services: {db: {image: x, start: y, port: 8000}}             | port 8000 is taken
            build: a: b                                                  | not valid YAML
            """)
    void namesTheFileTheLineAndTheMend(String line, String message) {
        assertThatThrownBy(() -> Kits.read(WEB + line))
                .hasMessageStartingWith("fixproof.yml:5: ")
                .hasMessageContaining(message);
    }

    @Test
    void refusesAFlagAttackWithNoFlag() {
        assertThatThrownBy(() -> Kits.read("version: 1\nimage: x\nattacks:\n  - {name: a, run: x}"))
                .hasMessageStartingWith("fixproof.yml:4: attack 'a' looks for the flag");
    }

    @Test
    void pointsAtAManifestUnderTheWrongName() {
        assertThatThrownBy(() -> KitReader.read(Kits.tree("fixproof.yaml", WEB)))
                .hasMessageContaining("It has fixproof.yaml");
    }

    @Test
    void refusesWhatWouldExhaustMemoryOrTheStack() {
        String attack = WEB + "attacks:\n  - name: a\n    http:\n      path: /\n      json: ";
        StringBuilder bomb = new StringBuilder("[&a0 [x, x]");
        for (int i = 1; i < 40; i++) {
            bomb.append(", &a%d [*a%d, *a%d]".formatted(i, i - 1, i - 1));
        }

        assertThatThrownBy(() -> Kits.read(attack + "[".repeat(5000))).hasMessageContaining("nested more than 100");
        assertThatThrownBy(() -> Kits.read(attack + bomb + "]")).hasMessageContaining("aliases are expanded");
        assertThatThrownBy(() -> Kits.read(attack + "&loop [*loop]")).hasMessageContaining("aliases are expanded");
        assertThatThrownBy(() -> Kits.read(WEB + "#".repeat(Manifest.MAX_BYTES)))
                .hasMessageContaining("4 MiB");
    }

    @Test
    void leavesEveryCopyOfAKitOutOfTheSource() {
        Kit kit = Kits.read(WEB, "blind.py", "");
        Tree source = Kits.tree(
                "app.py", "", "exam/fixproof.yml", "old", "exam/x.py", "", "notes/copy.txt", WEB, "examples", "");

        assertThat(KitCopies.removeFrom(source, kit).files().keySet())
                .extracting(RepoPath::value)
                .containsExactly("app.py", "examples");
    }

    @Property(seed = "1", tries = 400)
    void aDamagedManifestIsReadOrRefusedWithItsLine(
            @ForAll @IntRange(max = 600) int at,
            @ForAll @IntRange(max = 12) int cut,
            @ForAll
                    @Chars({':', '{', '}', '[', ']', '\n', ' ', '-', '"', '*', '&', '!', '\t', '\0', 'x', '1', '<', '\\'
                    })
                    @StringLength(max = 4)
                    String insert) {
        try {
            Kit kit = Kits.read(FULL.substring(0, at) + insert + FULL.substring(at + cut), "blind.py", "");
            assertThat(kit.image()).isNotBlank();
        } catch (FixproofException refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_KIT);
            assertThat(refusal.getMessage()).containsPattern("^fixproof.yml:\\d+: ");
        }
    }
}
