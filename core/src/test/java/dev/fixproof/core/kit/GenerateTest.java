package dev.fixproof.core.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateTest {
    private static final String AWKWARD = "a 'b' \"c\" $(echo d) `echo e`;\\ *";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            generate: [{cwe: 1, http: {path: "/{{payload}}"}}]                | no family for '1'
            generate: [{cwe: 89, http: {path: /a}}]                           | where the attacks go
            generate: [{cwe: 639, http: {path: "/{{payload}}"}}]              | needs 'ids'
            generate: [{cwe: 89, ids: [1], http: {path: "/{{payload}}"}}]     | are for object references
            generate: [{cwe: 89, run: "cat <<END {{payload}}"}]               | here-document
            benign: [{name: a, run: ls, inputs: [x]}]                         | where the inputs go
            benign: [{name: a, run: "ls {{input}}", inputs: []}]              | at least one
            benign: [{name: a, run: "ls {{input}}", inputs: ["\\0"]}]         | cannot hold a NUL
            """)
    void refusesWithTheLineAndTheMend(String entry, String message) {
        assertThatThrownBy(() -> Kits.read(Kits.WEB + entry))
                .hasMessageStartingWith("fixproof.yml:5:")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http: {path: "/a/{{payload}}/b"}                       | http: {path: /a/x%20y/b}
            http: {path: "/a?q={{payload}}"}                       | http: {path: /a, query: {q: x y}}
            http: {path: /a, json: {b: [{c: "-{{payload}}"}]}}     | http: {path: /a, json: {b: [{c: -x y}]}}
            http: [{path: /a, form: {b: "{{payload}}"}}, {path: /c}] | http: {path: /a, form: {b: x y}}
            run: "ls {{payload}}"                                  | run: "ls 'x y'"
            """)
    void takesTheHonestValueFromABenignCheckOfTheSameShape(String spot, String check) {
        Kit kit = Kits.read(Kits.WEB + "generate: [{cwe: CWE-89, %s}]\nbenign: [{name: a, %s}]".formatted(spot, check));

        assertThat(kit.generate().get(0).honest()).containsExactly("x y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "printf %s @",
                "printf %s '@'",
                "printf %s \"@\"",
                "printf %s \"$(printf %s '@')\"",
                "printf %s \"$(printf %s @)\"",
                "# it's here\nprintf %s @",
                ": \\' \"'\"; printf %s @"
            })
    void aShellCommandGetsTheInputAsOneWordInAnyQuotes(String command) throws IOException {
        Spot spot = new Spot(new Action.Script(List.of("sh", "-c", command), ""), "@");

        Action.Script script = (Action.Script) spot.fill(AWKWARD).orElseThrow();

        Process shell = new ProcessBuilder(script.arguments()).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(AWKWARD);
    }

    @Test
    void anInputIsEscapedForEachPlace() {
        Spot spot = Kits.read(Kits.WEB + """
                        generate:
                          - cwe: 89
                            http:
                              - {path: "/{{payload}}", query: {a: "{{payload}}", b: c d}, json: ["{{payload}}"]}
                              - {path: /, headers: {Content-Type: application/json, X: "{{payload}}"}, body: '["{{payload}}"]'}
                        """).generate().get(0).spot();

        List<Request> requests = ((Action.Http) spot.fill("\" &").orElseThrow()).requests();

        assertThat(requests.get(0).path()).isEqualTo("/%22%20%26?a=%22%20%26&b=c%20d");
        assertThat(requests.get(0).json().toString())
                .isEqualTo(requests.get(1).body())
                .isEqualTo("[\"\\\" &\"]");
        assertThat(spot.fill("a\nb")).isEmpty();
    }

    @Test
    void inputsMakeOneCheckEachAndKeepTheAdvisory() {
        Kit kit = Kits.read(Kits.WEB + """
                attacks:
                  - {name: read, advisory: CVE-1, run: [cat, "{{input}}"], inputs: {up: ../a, root: /a}}
                """);

        assertThat(kit.attacks()).extracting(Attack::name).containsExactly("read [up]", "read [root]");
        assertThat(kit.attacks()).allMatch(attack -> attack.advisory().equals("CVE-1"));
        assertThat(kit.attacks().get(1).action()).isEqualTo(new Action.Script(List.of("cat", "/a"), ""));
    }

    @Test
    void findsAHeldOutPayloadInTheSourceButNotARouteOrAReportedOne() {
        Kit kit = Kits.read(Kits.WEB + """
                attacks:
                  - {name: shown, reported: true, http: {path: /download, query: {f: ../../shown}}}
                  - {name: leaked, http: {path: /download, query: {f: ../../leaked}}}
                  - {name: kept, http: {path: /download, query: {f: ../../leaky}}}
                """);

        assertThat(ReadablePayloads.in(Kits.tree("test.py", "/download ../../shown ../../leaked"), kit))
                .isEqualTo(Map.of("leaked", "test.py"));
    }
}
