package dev.fixproof.core.json;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The public spelling of enum values: {@code NOT_VERIFIED} is {@code not-verified}. */
public final class Words {
    private Words() {}

    public static String of(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> Optional<E> parse(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(value -> of(value).equalsIgnoreCase(word.strip()))
                .findFirst();
    }
}
