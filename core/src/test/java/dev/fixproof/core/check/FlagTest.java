package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class FlagTest {
    private static final String VALUE = "n4kq0z8vb2xw7c1myt5r9e3jh6fdsa0p";

    @Test
    void isNewEachTime() {
        assertThat(Flag.random().value())
                .matches("[a-z0-9]{32}")
                .isNotEqualTo(Flag.random().value());
    }

    @Property(seed = "1", tries = 200)
    void isFoundInEveryFormWhateverStandsAroundIt(
            @ForAll @CharRange(from = 'a', to = 'z') @NumericChars @StringLength(32) String value,
            @ForAll @StringLength(max = 70) String before,
            @ForAll @StringLength(max = 5) String after) {
        Flag flag = new Flag(value);
        byte[] file = (before + value + after).getBytes(UTF_8);
        String wrapped = Base64.getMimeEncoder().encodeToString(file);

        assertThat(List.of(
                        before + value + after,
                        before + "%" + value,
                        before + "\\" + value,
                        value.toUpperCase(Locale.ROOT),
                        new StringBuilder(before + value).reverse().toString(),
                        HexFormat.of().withUpperCase().formatHex(file),
                        HexFormat.ofDelimiter(" ").formatHex(file),
                        HexFormat.of().withPrefix("%").formatHex(file),
                        Base64.getUrlEncoder().encodeToString(file),
                        wrapped,
                        wrapped.replace("\r\n", "\\r\\n"),
                        URLEncoder.encode(wrapped, UTF_8),
                        new String(value.getBytes(UTF_16LE), ISO_8859_1)))
                .allSatisfy(text -> assertThat(flag.findIn(text)).as(text).isPresent());
    }

    @Test
    void givesTheStretchThatHoldsIt() {
        String hex = HexFormat.of().formatHex(VALUE.getBytes(UTF_8));

        assertThat(new Flag(VALUE).findIn("{\"name\": \"" + hex + "\"}")).contains(hex);
    }

    @Test
    void isNotFoundInPartOfItself() {
        Flag flag = new Flag(VALUE);

        assertThat(flag.findIn(VALUE.substring(1) + " " + VALUE.substring(0, 31) + "%"))
                .isEmpty();
        assertThat(flag.findIn("x" + VALUE.substring(1))).isEmpty();
    }

    @Test
    void isFoundAcrossTheEdgeOfAWindowAndFarBeyondWhatIsKept() {
        Search search = Search.forFlag(new Flag(VALUE));

        Body body = capture(search, ".".repeat(Capture.WINDOW - 10) + VALUE.substring(0, 20), VALUE.substring(20));

        assertThat(search.hit()).contains(VALUE);
        assertThat(body.complete()).isFalse();
        assertThat(body.size()).isEqualTo(Capture.WINDOW + 22);
    }

    @Test
    void theEdgeOfAWindowIsNoEndOfAWordAndNoStartOfALine() {
        Search word = Search.forRegex(Pattern.compile("SUCCESS\\b"));
        Search line = Search.forRegex(Pattern.compile("^b"));

        capture(word, ".".repeat(Capture.WINDOW) + "SUCCESS", "FULLY");
        capture(line, "a" + "b".repeat(Capture.WINDOW), "b");

        assertThat(word.hit()).isEmpty();
        assertThat(line.hit()).isEmpty();
    }

    private static Body capture(Search search, String... chunks) {
        Capture capture = new Capture(List.of(search));
        for (String chunk : chunks) {
            byte[] bytes = chunk.getBytes(UTF_8);
            capture.write(bytes, 0, bytes.length);
        }
        return capture.finish();
    }
}
