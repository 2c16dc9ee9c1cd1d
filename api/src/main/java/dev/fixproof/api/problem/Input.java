package dev.fixproof.api.problem;

import dev.fixproof.core.json.Words;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/** Checks on what callers send, each with a message that names the field. */
public final class Input {
    private Input() {}

    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw Problem.invalid("'%s' is required.".formatted(field));
        }
        return value;
    }

    public static String text(String field, @Nullable String value, int maxLength) {
        return required(field, optionalText(field, value, maxLength));
    }

    /** The text without the space around it; null if it is blank. */
    public static @Nullable String optionalText(String field, @Nullable String value, int maxLength) {
        if (value == null || value.isBlank()) {
            return null;
        }
        if (value.length() > maxLength) {
            throw Problem.invalid("'%s' may have at most %d characters.".formatted(field, maxLength));
        }
        return value.strip();
    }

    public static void range(String field, @Nullable Number value, long min, long max) {
        if (value != null && (value.longValue() < min || value.longValue() > max)) {
            throw Problem.invalid("'%s' must be from %d to %d.".formatted(field, min, max));
        }
    }

    public static <E extends Enum<E>> E word(String field, Class<E> type, String word) {
        return Words.parse(type, word)
                .orElseThrow(() -> Problem.invalid("'%s' must be %s.".formatted(field, expected(type))));
    }

    /** The stream, which fails with {@code too-large} as soon as it passes the limit. */
    public static InputStream limited(String what, InputStream in, DataSize limit) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(limit.toBytes() + 1)
                .setOnMaxCount((max, count) -> {
                    throw tooLarge(what, limit);
                })
                .get();
    }

    /** A request's body, refused before it is read if it declares a length past the limit. */
    public static InputStream body(String what, HttpServletRequest request, DataSize limit) throws IOException {
        if (request.getContentLengthLong() > limit.toBytes()) {
            throw tooLarge(what, limit);
        }
        return limited(what, request.getInputStream(), limit);
    }

    public static Problem tooLarge(String what, DataSize limit) {
        return new Problem(ProblemType.TOO_LARGE, "%s may be at most %d MB.".formatted(what, limit.toMegabytes()));
    }

    static String expected(@Nullable Class<?> type) {
        if (type != null && type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(value -> Words.of((Enum<?>) value))
                    .collect(Collectors.joining(", ", "one of: ", ""));
        }
        return switch (type == null ? "" : type.getSimpleName()) {
            case "Instant" -> "a time such as 2027-01-31T12:00:00Z";
            case "UUID" -> "an id";
            case "String" -> "text";
            case "Integer", "int", "Long", "long" -> "a whole number";
            case "BigDecimal", "Double", "double" -> "a number";
            case "List", "ArrayList", "Set", "HashSet" -> "a list";
            case "Boolean", "boolean" -> "true or false";
            default -> "an object, as /api/docs describes";
        };
    }
}
