package dev.fixproof.core.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Body;
import dev.fixproof.core.kit.Request.Field;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":1,"b":[{"c":2}]}     | {"a":1,"b":[{"c":2}]}     | {"b": [{"c":2,"d":3}], "a":1.0, "e":4}
            {"id":"x1","n":1}         | {"id":"y2","n":1}         | {"id":"z3","n":1}
            {"x1":true}               | {"y2":true}               | {"z3":true}
            {"k":"FIXPROOF_FLAG"}     | {"k":"FIXPROOF_FLAG"}     | {}
            {"k":["FIXPROOF_FLAG"]}   | {"k":["FIXPROOF_FLAG"]}   | {"k":[]}
            {"k":{"t":"FIXPROOF_FLAG"}} | {"k":{"t":"FIXPROOF_FLAG"}} | {}
            {"l":[1]}                 | {"l":[1,2]}               | {"l":[1,2,3]}
            at 12:00:59 sent          | at 12:01:01 sent          | at 12:01:00 sent
            <i value="a/b+c=">        | <i value="x+yz/=">        | <i value="qqqqq=">
            took 1 min 2 s; 3 rows    | took 59 s; 3 rows         | took 1 min 7 s; 3 rows
            """)
    void ignoresGainedFieldsAndWhatTheBaselineDoesNotRepeat(String baseline, String again, String patched) {
        assertThat(Comparison.differences(answer(baseline), answer(again), answer(patched)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{"price":30}]        | [{"price":30}]        | [{}]                  | $[0].price is gone; it was 30
            {"id":"x","n":1}      | {"id":"y","n":1}      | {"id":"z","n":2}      | $.n was 1 and is now 2
            {"id":"x"}            | {"id":"y"}            | {"other":1}           | $.id is gone
            {"id":"x"}            | {"id":"y"}            | {"id":null}           | $.id was "x" and is now null
            {"k":["FIXPROOF_FLAG",1]} | {"k":["FIXPROOF_FLAG",1]} | {}            | $.k is gone
            {"x1":true}           | {"y2":true}           | {}                    | $ is now empty
            {"l":[1]}             | {"l":[1,2]}           | {"l":[]}              | $.l is now empty
            {"n":1}               | {"n":1}               | {"n":"1"}             | $.n was 1 and is now "1"
            [1,2]                 | [1,2]                 | [1,2,3]               | $ had 2 items and now has 3
            {"n":1}               | {"n":1}               | {"n":1} and more      | became
            id x1 total 30        | id y2 total 30        | id z3 total 31        | the text "30" became "31"
            id x1                 | id y2                 | id z3 and more        | became " and more"
            x1                    | y2                    | ``                    | became (nothing)
            café                  | café                  | cafe                  | the text "café" became "cafe"
            """)
    void namesWhatChanged(String baseline, String again, String patched, String difference) {
        assertThat(Comparison.differences(answer(baseline), answer(again), answer(patched)))
                .singleElement()
                .asString()
                .contains(difference);
    }

    @Test
    void comparesStatusLocationAndMediaTypeButNoOtherHeader() {
        Answer baseline = answer(302, "", "Location", "/orders/x1", "Content-Type", "text/html; charset=utf-8");
        Answer again = answer(302, "", "Location", "/orders/y2", "Content-Type", "text/html");

        assertThat(Comparison.differences(
                        baseline,
                        again,
                        answer(302, "", "location", "/orders/z3", "Content-Type", "Text/HTML", "X", "y")))
                .isEmpty();
        assertThat(Comparison.differences(
                        baseline, again, answer(302, "", "Location", "/login/z3", "Content-Type", "text/plain")))
                .containsExactly(
                        "the media type text/html became text/plain", "Location \"/orders/x1\" became \"/login/z3\"");
        assertThat(Comparison.differences(baseline, again, answer(200, "")))
                .containsExactly("status 302 became status 200");
    }

    @Test
    void aSecondAnswerThatFailedExcusesNothing() {
        assertThat(Comparison.differences(answer("lamp"), answer(500, "oops"), answer("mug")))
                .isNotEmpty();
    }

    @Test
    void answersTooLongToKeepGoByChecksum() {
        Answer baseline = cut("same start, one end");

        assertThat(Comparison.differences(baseline, baseline, cut("same start, one end")))
                .isEmpty();
        assertThat(Comparison.differences(baseline, baseline, cut("same start, two end")))
                .isNotEmpty();
    }

    @Property(seed = "1", tries = 500)
    void withNoNoiseOnlyTheSameTextPasses(
            @ForAll @Chars({'a', 'b', ' ', '\n', ','}) @StringLength(max = 5) String baseline,
            @ForAll @Chars({'a', 'b', ' ', '\n', ','}) @StringLength(max = 5) String patched) {
        assertThat(Comparison.differences(answer(baseline), answer(baseline), answer(patched))
                        .isEmpty())
                .isEqualTo(baseline.equals(patched));
    }

    @Property(seed = "1", tries = 500)
    void eitherOfTheBaselinesOwnAnswersPasses(
            @ForAll @Chars({'a', 'b', ' ', ','}) @StringLength(max = 20) String first,
            @ForAll @Chars({'a', 'b', ' ', ','}) @StringLength(max = 20) String second) {
        assertThat(Comparison.differences(answer(first), answer(second), answer(first)))
                .isEmpty();
        assertThat(Comparison.differences(answer(first), answer(second), answer(second)))
                .isEmpty();
    }

    private static Answer cut(String body) {
        return new Answer("", false, 200, List.of(), Body.of(body).cutTo(4), "", null);
    }

    private static Answer answer(String body) {
        return answer(200, body);
    }

    private static Answer answer(int status, String body, String... headers) {
        List<Field> fields = IntStream.range(0, headers.length / 2)
                .mapToObj(i -> new Field(headers[2 * i], headers[2 * i + 1]))
                .toList();
        return new Answer("", false, status, fields, Body.of(body), "", null);
    }
}
