package dev.fixproof.cli.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Example;
import dev.fixproof.cli.Run;
import dev.fixproof.cli.verify.Inputs;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Kit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            curl localhost:8000/a?q=two+words&n=1 | jq .  => {"path":"/a","query":{"q":"two words","n":"1"}}
            $ curl -sSL -o out -XPUT http://h.test/a -d x=1 => {"method":"PUT","path":"/a","form":{"x":"1"}}
            curl -G h.test --data-urlencode "q=a&\\"b"     => {"path":"/","query":{"q":"a&\\"b"}}
            curl h.test/a --json '{"a":[1]}'              => {"path":"/a","json":{"a":[1]}}
            curl h.test -H 'sec-ch-ua: x' -b 'a=b' --compressed => {"path":"/","headers":{"Cookie":"a=b"}}
            curl h.test --data-raw $'a=it\\'s\\u00e9\\n'     => {"path":"/","form":{"a":"it'sé\\n"}}
            curl h.test -H Content-Type:text/xml -d '<a/>' => {"path":"/","body":"<a/>","headers":{"Content-Type":"text/xml"}}
            """)
    void readsCurlCommands(String command, String request) {
        assertThat(Curl.parse(command).http()).isEqualTo(Json.mapper().readTree(request));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            curl 'h.test/a          => never closed
            curl -s                 => must hold one URL
            curl h.test -d @body    => names a file
            curl h.test -F a=b      => not supported
            curl h.test             => no parameter
            """)
    void refusesWhatItCannotReadAndWritesNothing(String command, String message) {
        Run run = init(Example.SHOP, "--cwe", "89", "--curl", command);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(folder.resolve("kit")).doesNotExist();
    }

    @Test
    void takesAPastedCommandAndSaysWhatItGuessed() {
        Run run = Run.typing(
                "\uFEFFcurl 'http://localhost:3000/static/index.html' \\\r\n  -H 'Accept-Language: en'\r\n",
                Map.of(),
                "kit",
                "init",
                "--source",
                Example.NODE.source(),
                "--kit",
                folder.resolve("kit"),
                "--cwe=CWE-22",
                "--curl=-");

        assertThat(run.out()).contains("fixproof/node", "node server.js", "path segment 'index.html'");
        assertThat(kit().generate().get(0).honest()).containsExactly("index.html");
    }

    @ParameterizedTest
    @CsvSource({
        "pkg:npm/minimist,node",
        "pkg:pypi/flask,python",
        "pkg:maven/org.example/lib,java",
        "pkg:golang/example.com/lib,go",
        "pkg:cargo/time,rust"
    })
    void fillsADependencyKitInFromTheFinding(String purl, String image) throws IOException {
        Path report = Files.writeString(folder.resolve("trivy.json"), """
                {"SchemaVersion": 2, "Results": [{"Target": "lock", "Vulnerabilities": [{"VulnerabilityID": "CVE-2099-1",
                  "PkgName": "lib", "PkgIdentifier": {"PURL": "%s@1.2.0"}, "InstalledVersion": "1.2.0",
                  "FixedVersion": "0.2.4, 1.2.6", "Severity": "HIGH"}]}]}""".formatted(purl));

        Run run = init(Example.NODE, "--report", report);

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(kit().dependency().packageUrl()).isEqualTo(purl);
        assertThat(kit().dependency().fixed()).containsExactly("0.2.4", "1.2.6");
        assertThat(kit().image()).isEqualTo("fixproof/" + image);
    }

    @Test
    void neverOverwritesAKit() {
        Object[] call = {"--cwe", "89", "--curl", "curl h.test/search?page=1&q=lamp", "--parameter", "q"};

        assertThat(init(Example.SHOP, call).exit()).isZero();
        assertThat(kit().generate().get(0).honest()).containsExactly("lamp");
        assertThat(init(Example.SHOP, call).err()).contains("already there");
    }

    @Test
    void takesTheRequestThatZapRecordedAsTheReportedAttack() throws IOException {
        Path report = Files.writeString(folder.resolve("zap.json"), """
                {"@programName": "ZAP", "@version": "2.16", "site": [{"@name": "https://shop.test", "alerts": [
                  {"pluginid": "40018", "name": "SQL Injection", "riskcode": "3", "cweid": "89", "instances": [
                    {"uri": "https://shop.test/search?page=1&q=lamp%27", "method": "GET", "param": "q",
                     "attack": "lamp'", "evidence": "HTTP/1.1 500 INTERNAL SERVER ERROR"}]}]}]}
                """);

        assertThat(init(Example.SHOP, "--report", report).err()).isEmpty();
        assertThat(kit().reportedAttacks()).singleElement().satisfies(attack -> {
            assertThat(attack.action().toString()).contains("/search", "lamp'").doesNotContain("shop.test");
            assertThat(attack.fires().match().status()).isEqualTo(500);
        });
        assertThat(kit().generate().get(0).honest()).containsExactly("lamp");
    }

    @Test
    void takesTheRequestThatNucleiRecorded() throws IOException {
        Path report = Files.writeString(folder.resolve("nuclei.jsonl"), """
                {"template-id": "lfi", "type": "http", "matched-at": "http://a.test/report?name=../../etc/passwd", \
                "info": {"name": "LFI", "severity": "high", "classification": {"cwe-id": ["cwe-22"]}}}
                """);

        assertThat(init(new Example("path-traversal-java"), "--report", report).err())
                .isEmpty();
        assertThat(kit().reportedAttacks().get(0).fires().match().matches()).startsWith("root:");
        assertThat(kit().target().start()).endsWith("Archive");
    }

    @Test
    void findsTheRouteOfAStaticFinding() throws IOException {
        Path report = Files.writeString(folder.resolve("bandit.json"), """
                {"errors": [], "generated_at": "x", "metrics": {}, "results": [{"test_id": "B608", "filename": "./app.py",
                  "line_number": 27, "issue_severity": "MEDIUM", "issue_text": "SQL", "issue_cwe": {"id": 89}}]}
                """);

        assertThat(init(Example.SHOP, "--report", report).err()).isEmpty();
        assertThat(folder.resolve("kit/fixproof.yml"))
                .content()
                .contains("{path: \"/search\", query: {q: \"{{payload}}\"}}");
    }

    private Run init(Example example, Object... options) {
        Stream<Object> call = Stream.of("kit", "init", "--source", example.source(), "--kit", folder.resolve("kit"));
        return Run.fixproof(Stream.concat(call, Stream.of(options)).toArray());
    }

    private Kit kit() {
        return Inputs.kit(folder.resolve("kit"));
    }
}
