package dev.fixproof.api.event;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a subscription can hear of. */
public enum EventType {
    VERIFICATION_ENDED,
    VERDICT_CHANGED,
    AUTOFIX_ENDED;

    /** Its public name, such as {@code verdict.changed}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    public static List<String> words() {
        return Arrays.stream(values()).map(EventType::word).toList();
    }
}
