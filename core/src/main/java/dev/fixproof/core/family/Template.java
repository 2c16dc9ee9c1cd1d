package dev.fixproof.core.family;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with holes, written {@code ~{name}} or {@code ~{name|filter}}: a spelling that no payload needs itself. */
public record Template(String text) {
    private static final Pattern HOLE = Pattern.compile("~\\{(\\w+)(?:\\|(\\w+))?}");

    /** The binary encodings take each char as one byte, so that a family can spell any bytes. */
    private static final Map<String, UnaryOperator<String>> FILTERS = Map.of(
            "base64", text -> Base64.getEncoder().encodeToString(text.getBytes(ISO_8859_1)),
            "base64url", text -> Base64.getUrlEncoder().encodeToString(text.getBytes(ISO_8859_1)),
            "hex", text -> HexFormat.of().formatHex(text.getBytes(ISO_8859_1)),
            "percent", text -> HexFormat.of().withPrefix("%").formatHex(text.getBytes(UTF_8)),
            "url", text -> percentEncode(text, "-._~"),
            "utf16", text -> text.replaceAll("(?s).", "$0\0"),
            "shell", text -> "'" + text.replace("'", "'\\''") + "'");

    /** Empty if it needs a value that is not there. */
    public Optional<String> fill(Map<String, String> values) {
        StringBuilder filled = new StringBuilder();
        Matcher hole = HOLE.matcher(text);
        int copied = 0;
        while (hole.find()) {
            String value = values.get(hole.group(1));
            if (value == null) {
                return Optional.empty();
            }
            filled.append(text, copied, hole.start()).append(filter(hole.group(2) == null ? "" : hole.group(2), value));
            copied = hole.end();
        }
        return Optional.of(filled.append(text, copied, text.length()).toString());
    }

    /** Escapes all but ASCII letters, digits and the given punctuation. */
    public static String percentEncode(String text, String kept) {
        StringBuilder encoded = new StringBuilder();
        for (byte unit : text.getBytes(UTF_8)) {
            if (unit > 0 && (Character.isLetterOrDigit(unit) || kept.indexOf(unit) >= 0)) {
                encoded.append((char) unit);
            } else {
                encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
            }
        }
        return encoded.toString();
    }

    private static String filter(String name, String value) {
        UnaryOperator<String> filter = name.isEmpty() ? UnaryOperator.identity() : FILTERS.get(name);
        if (filter == null) {
            throw new IllegalStateException("A family uses the unknown filter " + name);
        }
        return filter.apply(value);
    }
}
