package dev.fixproof.core.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.tree.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds held-out payloads that a fixer could read in the source, as in a test or a write-up of the finding. */
public final class ReadablePayloads {
    /** Shorter texts turn up by chance. It is also what fits in the long that one pass over a file rolls along. */
    private static final int SHORTEST = 8;

    private static final long LARGEST_FILE = 4 << 20;
    /** Routes, names and words belong in the source. */
    private static final Pattern ORDINARY = Pattern.compile("(?!.*\\.\\.)[\\w/.@ +-]*");

    private record Payload(String attack, String bytes) {}

    private ReadablePayloads() {}

    /** The first file that holds a payload, by the name of its attack. */
    public static Map<String, String> in(Tree source, Kit kit) {
        Map<Long, List<Payload>> byStart = new HashMap<>();
        BitSet starts = new BitSet();
        for (Payload payload : payloadsOf(kit)) {
            long start =
                    payload.bytes().chars().limit(SHORTEST).asLongStream().reduce(0, (sum, next) -> sum << 8 | next);
            byStart.computeIfAbsent(start, unused -> new ArrayList<>()).add(payload);
            starts.set(hash(start));
        }
        Map<String, String> found = new TreeMap<>();
        source.overlay(kit.overlay()).files().forEach((path, file) -> {
            if (byStart.isEmpty() || !file.isFile() || file.size() > LARGEST_FILE) {
                return;
            }
            String text = new String(file.bytes(), ISO_8859_1);
            long last = 0;
            for (int at = 0; at < text.length(); at++) {
                last = last << 8 | text.charAt(at);
                for (Payload payload :
                        starts.get(hash(last)) ? byStart.getOrDefault(last, List.of()) : List.<Payload>of()) {
                    if (text.startsWith(payload.bytes(), at + 1 - SHORTEST)) {
                        found.putIfAbsent(payload.attack(), path.value());
                    }
                }
            }
        });
        return found;
    }

    /** What a benign check or a reported attack also sends, such as a login, is no secret. */
    private static List<Payload> payloadsOf(Kit kit) {
        Set<String> open = new HashSet<>();
        kit.benign().forEach(check -> open.addAll(textsOf(check.action())));
        kit.reportedAttacks().forEach(attack -> open.addAll(textsOf(attack.action())));
        return kit.attacks().stream()
                .flatMap(attack -> textsOf(attack.action()).stream()
                        .filter(text -> text.length() >= SHORTEST && !open.contains(text))
                        .filter(text -> !ORDINARY.matcher(text).matches())
                        .map(text -> new Payload(attack.name(), new String(text.getBytes(UTF_8), ISO_8859_1))))
                .toList();
    }

    private static List<String> textsOf(Action action) {
        return Landmarks.of(action).stream().map(Landmarks.Place::text).toList();
    }

    private static int hash(long bytes) {
        return (int) ((bytes * 0x9E3779B97F4A7C15L) >>> 46);
    }
}
