package dev.fixproof.api.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.proof.Evidence.Exchange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.net.URLCodec;
import org.jspecify.annotations.Nullable;

/** Text from a run, under a caption, with the parts that matter marked. */
public record Exhibit(String caption, List<Span> spans) {
    private static final Pattern WORD_EDGE = Pattern.compile("\\b", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

    /** A stretch of the text. */
    public record Span(String text, boolean marked) {}

    static Exhibit plain(String caption, String text) {
        return new Exhibit(caption, List.of(new Span(text, false)));
    }

    /** What was sent, then its address as a person would type it, where the encoding hides that. */
    static List<Exhibit> sent(Exchange exchange) {
        Exhibit raw = plain("Sent", exchange.sent());
        String[] requestLine = exchange.sent().lines().findFirst().orElse("").split(" ", -1);
        if (requestLine.length != 3 || !requestLine[2].startsWith("HTTP/") || !requestLine[1].contains("%")) {
            return List.of(raw);
        }
        try {
            return List.of(
                    raw,
                    plain(
                            "Its address, decoded",
                            new String(URLCodec.decodeUrl(requestLine[1].getBytes(UTF_8)), UTF_8)));
        } catch (DecoderException malformedOnPurpose) {
            return List.of(raw);
        }
    }

    /** An answer, with every occurrence of what made an attack fire marked. */
    static Exhibit answer(String side, Exchange exchange, @Nullable String highlight) {
        if (highlight == null || highlight.isEmpty()) {
            return plain(caption(side, exchange), exchange.answer());
        }
        List<Span> spans = new ArrayList<>();
        for (String between : exchange.answer().split(Pattern.quote(highlight), -1)) {
            if (!spans.isEmpty()) {
                spans.add(new Span(highlight, true));
            }
            spans.add(new Span(between, false));
        }
        return new Exhibit(caption(side, exchange), spans);
    }

    /** An answer, with the words that the other lacks marked. Its date and length tell nothing. */
    static Exhibit against(String side, Exchange exchange, Exchange other) {
        Set<String> shared = new HashSet<>(List.of(WORD_EDGE.split(other.answer(), -1)));
        List<Span> spans = new ArrayList<>();
        for (String line : exchange.answer().split("(?<=\n)", -1)) {
            boolean telling = !line.startsWith("Date: ") && !line.startsWith("Content-Length: ");
            for (String word : WORD_EDGE.split(line, -1)) {
                spans.add(new Span(word, telling && WORD.matcher(word).matches() && !shared.contains(word)));
            }
        }
        return new Exhibit(caption(side, exchange), spans);
    }

    private static String caption(String side, Exchange exchange) {
        boolean isHttp = exchange.sent().lines().findFirst().orElse("").contains(" HTTP/");
        return side + " · "
                + (exchange.status() == null ? "no answer" : (isHttp ? "status " : "exit ") + exchange.status());
    }
}
