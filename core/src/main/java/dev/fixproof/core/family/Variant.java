package dev.fixproof.core.family;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One payload of a family, in one form.
 *
 * @param unless honest inputs; if one of them reaches the secret too, the payload showed nothing
 */
public record Variant(String name, Oracle oracle, Template payload, Form form, List<Template> unless) {

    /**
     * A way to dress a payload.
     *
     * @param replace applied to the payload, in order
     * @param wrapper holds the result as {@code ~{payload}}
     * @param raw the punctuation that is sent unescaped in a URL or a form
     * @param literal where it is a whole JSON value, it is sent as JSON and not as a string
     */
    public record Form(Map<String, String> replace, Template wrapper, String raw, boolean literal) {}

    /** Empty if it needs a value that is not there. */
    public Optional<String> text(Map<String, String> values) {
        return payload.fill(values).flatMap(plain -> {
            String text = plain;
            for (Map.Entry<String, String> change : form.replace().entrySet()) {
                text = text.replace(change.getKey(), change.getValue());
            }
            Map<String, String> withPayload = new HashMap<>(values);
            withPayload.put("payload", text);
            return form.wrapper().fill(withPayload);
        });
    }
}
