package dev.fixproof.core.family;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Reads the families from the data files beside this class, each when it is first asked for. */
public final class Families {
    private static final String UNRESERVED = "-._~";
    private static final Map<String, Object> INDEX = load("index");
    private static final Map<String, Family> READ = new ConcurrentHashMap<>();

    private Families() {}

    /** The family that covers a CWE, be it the family's own or a near relative. */
    public static Optional<Family> forCwe(int cwe) {
        return mapping(INDEX.get("families")).entrySet().stream()
                .filter(file -> list(file.getValue()).contains(cwe))
                .findFirst()
                .map(file -> READ.computeIfAbsent(file.getKey(), name -> read(name, ownCwe(file.getValue()))));
    }

    /** Each family's own CWE. */
    public static List<Integer> cwes() {
        return mapping(INDEX.get("families")).values().stream()
                .map(Families::ownCwe)
                .sorted()
                .toList();
    }

    private static int ownCwe(Object cwes) {
        return (Integer) list(cwes).get(0);
    }

    private static Family read(String file, int cwe) {
        Map<String, Object> family = load(file);
        Map<String, Template> awkward = new LinkedHashMap<>();
        texts(family.containsKey("awkward") ? family.get("awkward") : INDEX.get("awkward"))
                .forEach((name, text) -> awkward.put(name, new Template(text)));
        String raw = text(family, "raw", UNRESERVED);
        return new Family(
                text(family, "name", file),
                cwe,
                text(family, "honest", "1"),
                text(family, "takes", "").equals("ids"),
                text(family, "takes", "").equals("xml"),
                templates(family.get("plant")),
                texts(family.get("found")),
                list(family.get("groups")).stream()
                        .flatMap(group -> variants(mapping(group), raw).stream())
                        .toList(),
                awkward);
    }

    /** Every payload of a group, in every form. */
    private static List<Variant> variants(Map<String, Object> group, String raw) {
        Oracle oracle = Oracle.valueOf(text(group, "oracle", "").toUpperCase(Locale.ROOT));
        List<Template> unless = templates(group.get("unless"));
        List<Variant> variants = new ArrayList<>();
        mapping(group.getOrDefault("forms", Map.of("", Map.of()))).forEach((formName, entry) -> {
            Map<String, Object> keys = entry instanceof String wrapper ? Map.of("wrap", wrapper) : mapping(entry);
            Variant.Form form = new Variant.Form(
                    texts(keys.get("replace")),
                    new Template(text(keys, "wrap", "~{payload}")),
                    text(keys, "raw", raw),
                    keys.containsKey("literal"));
            texts(group.get("payloads"))
                    .forEach((name, payload) -> variants.add(new Variant(
                            formName.isEmpty() ? name : name + ", " + formName,
                            oracle,
                            new Template(payload),
                            form,
                            unless)));
        });
        return variants;
    }

    private static Map<String, Object> load(String file) {
        try (InputStream in = Objects.requireNonNull(Families.class.getResourceAsStream(file + ".yml"), file)) {
            return mapping(new Load(LoadSettings.builder().build()).loadFromInputStream(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(Map<String, Object> keys, String key, String otherwise) {
        return keys.getOrDefault(key, otherwise).toString();
    }

    private static Map<String, String> texts(@Nullable Object node) {
        Map<String, String> texts = new LinkedHashMap<>();
        mapping(node).forEach((key, value) -> texts.put(key, value.toString()));
        return texts;
    }

    private static List<Template> templates(@Nullable Object node) {
        return list(node).stream().map(text -> new Template(text.toString())).toList();
    }

    private static Map<String, Object> mapping(@Nullable Object node) {
        Map<String, Object> entries = new LinkedHashMap<>();
        if (node != null) {
            ((Map<?, ?>) node).forEach((key, value) -> entries.put(key.toString(), value));
        }
        return entries;
    }

    private static List<?> list(@Nullable Object node) {
        return node == null ? List.of() : (List<?>) node;
    }
}
