package dev.fixproof.core.check;

import dev.fixproof.core.kit.Request.Field;
import dev.fixproof.core.proof.Evidence.Exchange;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came back from a request or a script.
 *
 * @param status the HTTP status or the exit code; null if there was none
 * @param trouble why this is no complete answer, and so is never evidence that an attack was blocked
 */
public record Answer(
        String sent,
        boolean ofScript,
        @Nullable Integer status,
        List<Field> headers,
        Body body,
        String stderr,
        @Nullable Trouble trouble) {

    static final int SHOWN = 2000;

    /**
     * A missing or broken answer.
     *
     * @param what completes "it ...", as in "timed out after 30 s"
     */
    public record Trouble(String what, boolean timedOut) {}

    public static Answer missing(String sent, boolean ofScript, Trouble trouble) {
        return new Answer(sent, ofScript, null, List.of(), Body.EMPTY, "", trouble);
    }

    public boolean succeeded() {
        return trouble == null && status != null && (ofScript ? status == 0 : status < 400);
    }

    public boolean timedOut() {
        return trouble != null && trouble.timedOut();
    }

    public List<String> header(String name) {
        return headers.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .map(Field::value)
                .toList();
    }

    public Optional<String> mediaType() {
        return header("Content-Type").stream()
                .findFirst()
                .map(value -> value.split(";", 2)[0].strip().toLowerCase(Locale.ROOT));
    }

    /** The status in words, such as "status 404" or "exit 1". */
    public String ending() {
        return status == null ? "no answer" : (ofScript ? "exit " : "status ") + status;
    }

    /** With the flag masked, and at most this much of the body. */
    public Answer forComparison(Flag flag, int bodyBytes) {
        List<Field> masked = headers.stream()
                .map(field -> new Field(field.name(), flag.mask(field.value())))
                .toList();
        return new Answer(sent, ofScript, status, masked, body.cutTo(bodyBytes).masked(flag), stderr, trouble);
    }

    public Exchange exchange() {
        return exchange("");
    }

    /** With an excerpt from further on, unless the start shows it already. */
    Exchange exchange(String excerpt) {
        Body start = body.cutTo(SHOWN);
        StringBuilder text = new StringBuilder(cut(headerText()));
        text.append(headers.isEmpty() ? "" : "\n").append(start.text());
        if (!start.complete()) {
            text.append("\n[... %d bytes in all]\n".formatted(body.size()));
        }
        if (text.indexOf(excerpt) < 0) {
            text.append('\n').append(excerpt);
        }
        if (!stderr.isBlank()) {
            text.append("\n[stderr]\n").append(stderr, Math.max(0, stderr.length() - SHOWN), stderr.length());
        }
        if (trouble != null) {
            text.append(text.isEmpty() ? "" : "\n").append("[it %s]".formatted(trouble.what()));
        }
        return new Exchange(sent, status, text.toString());
    }

    String headerText() {
        StringBuilder text = new StringBuilder();
        headers.forEach(field ->
                text.append(field.name()).append(": ").append(field.value()).append('\n'));
        return text.toString();
    }

    static String cut(String text) {
        return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + " [...]\n";
    }
}
