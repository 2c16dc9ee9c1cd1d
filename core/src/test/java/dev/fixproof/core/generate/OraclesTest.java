package dev.fixproof.core.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Body;
import dev.fixproof.core.family.Families;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.kit.Request.Field;
import dev.fixproof.core.proof.Evidence.AttackResult;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OraclesTest {

    @Test
    void everyFamilyPlansTheSameDistinctAttacksEachTime() {
        for (int cwe : Families.cwes()) {
            Kit kit = Kits.read(Kits.WEB
                    + "generate: [{cwe: %d, %s http: {path: '/a/{{payload}}'}}]"
                            .formatted(cwe, cwe == 639 ? "ids: [3, 4]," : ""));
            List<Plan.Probe> probes = new Plan(kit.generate().get(0), kit.flag()).probes();

            assertThat(probes)
                    .extracting(Plan.Probe::name)
                    .doesNotHaveDuplicates()
                    .hasSizeBetween(20, 100);
            assertThat(new Plan(kit.generate().get(0), kit.flag()).probes()).isEqualTo(probes);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            <script>f(1)</script>                        | true
            <svg><script>f(1)</script></svg>             | true
            <script>a = `${f(1)}`</script>               | true
            <img onerror=f`1`>                           | true
            <a href=" java&#9;script:f(1)">              | true
            <a onclick="go('&#39;-f(1)-&#39;')">         | true
            &lt;script&gt;f(1)&lt;/script&gt;            | false
            <textarea><script>f(1)</script></textarea>   | false
            <!-- <script>f(1)</script> -->               | false
            <script type=application/json>f(1)</script>  | false
            <script>a = "\\"-f(1)-\\""</script>          | false
            <script>a = /'/; b = 'f(1)' // '</script>    | false
            <script>a = `\\${f(1)}` /* f(1) */</script>  | false
            <script>a = ''-f(1)-'</script>               | false
            <img src="javascript:f(1)" alt="onerror=f(1)"> | false
            """)
    void onlyWhatABrowserWouldRunCounts(String html, boolean runs) {
        assertThat(Page.placeThatCalls(answer(200, html, "text/html"), "f", "1").isPresent())
                .isEqualTo(runs);
        assertThat(Page.placeThatCalls(answer(200, html, "application/json"), "f", "1"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /\\a.test                  | a.test
            HTTPS:a.test               | a.test
            https://b.test@a.test:1/   | a.test
            https://a.test\\@b.test/   | a.test
            http:a.test                |
            /%2fa.test                 |
            /?to=//a.test              |
            /.//a.test                 |
            """)
    void aLocationIsReadAsABrowserReadsIt(String location, String host) {
        assertThat(Navigation.hostOf(location).orElse(null)).isEqualTo(host);
    }

    @Property(tries = 300, seed = "1")
    void aCoinTossOrAHashNeverFollowsTheTruthButARowDoes(@ForAll long seed) {
        Random noise = new Random(seed);

        assertThat(truth(seed, sum -> answer(200, sum.get("guess") + " " + noise.nextBoolean(), "text/plain")))
                .isEqualTo(AttackResult.BLOCKED);
        assertThat(truth(seed, sum -> answer(200 + (sum.hashCode() & 1), "", "text/plain")))
                .isEqualTo(AttackResult.BLOCKED);
        assertThat(truth(seed, sum -> answer(200, noise.nextInt() + (holds(sum) ? " lamp" : ""), "text/plain")))
                .isEqualTo(AttackResult.FIRED);
        assertThat(truth(seed, sum -> answer(holds(sum) ? 200 : 429, "", "text/plain")))
                .isEqualTo(AttackResult.INCONCLUSIVE);
    }

    private static boolean holds(Map<String, String> sum) {
        return sum.get("guess").equals(sum.get("answer"));
    }

    private static AttackResult truth(long seed, Function<Map<String, String>, Answer> app) {
        return new TruthTest(new Chance(new Random(~seed))).run(app).trial().result();
    }

    private static Answer answer(int status, String body, String type) {
        return new Answer("", false, status, List.of(new Field("Content-Type", type)), Body.of(body), "", null);
    }
}
