package dev.fixproof.core.kit;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping in the manifest with a fixed set of keys. Any other key is refused. */
final class Section {
    private final Value whole;
    private final Map<String, Value> entries;

    Section(Value whole, List<String> knownKeys) {
        this.whole = whole;
        this.entries = whole.entries();
        entries.forEach((key, value) -> {
            if (!knownKeys.contains(key)) {
                throw value.fault("unknown key '%s'. %s".formatted(key, mendFor(key, knownKeys)));
            }
        });
    }

    Value whole() {
        return whole;
    }

    /** A key with nothing after it counts as left out. */
    Optional<Value> find(String key) {
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isBlank());
    }

    Value require(String key, String example) {
        return find(key)
                .orElseThrow(() -> whole.fault("'%s' is missing. Add it, as in %s: %s".formatted(key, key, example)));
    }

    <T> @Nullable T optional(String key, Function<Value, T> read) {
        return find(key).map(read).orElse(null);
    }

    List<Value> list(String key) {
        return find(key).map(Value::list).orElse(List.of());
    }

    /** Refuses two of these keys side by side. */
    void allowOneOf(String... keys) {
        List<Value> given =
                List.of(keys).stream().flatMap(key -> find(key).stream()).toList();
        if (given.size() > 1) {
            throw given.get(1)
                    .fault("'%s' and '%s' cannot go together. Keep one of them."
                            .formatted(given.get(0).key(), given.get(1).key()));
        }
    }

    private static String mendFor(String key, List<String> knownKeys) {
        String typed = key.toLowerCase(Locale.ROOT);
        String choices = "The keys here are: " + String.join(", ", knownKeys) + ".";
        return knownKeys.stream()
                .filter(known -> slips(typed, known) <= 2)
                .min(Comparator.comparingInt(known -> slips(typed, known)))
                .map(known -> "Did you mean '%s'? %s".formatted(known, choices))
                .orElse(choices);
    }

    /** The length of what differs once the common start and end are set aside. */
    private static int slips(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int same = 0;
        while (same < shorter && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        for (int back = 1; same < shorter && a.charAt(a.length() - back) == b.charAt(b.length() - back); back++) {
            same++;
        }
        return Math.max(a.length(), b.length()) - same;
    }
}
