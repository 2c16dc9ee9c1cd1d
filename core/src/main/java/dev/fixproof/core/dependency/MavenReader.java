package dev.fixproof.core.dependency;

import dev.fixproof.core.dependency.Inventory.Trouble;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads each pom.xml with what it inherits from others in the tree, and the output of {@code mvn dependency:list}.
 * A parent or a bill of materials that is not in the tree is not fetched, so what it would decide stays open.
 */
final class MavenReader {
    static final String RESOLVED_LIST = "dependency-list.txt";

    private static final int MAX_DEPTH = 20;
    private static final int MAX_VALUE = 512;
    private static final int MAX_PROFILES = 200;
    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]*+)}");
    private static final Pattern LISTED = Pattern.compile(
            "(?<![\\w.-])([\\w.-]++:[\\w.-]++):[\\w-]++:(?:[\\w.-]++:)?([\\w.+-]++):(?:compile|runtime|provided|test|system)\\b");

    private final Inventory inventory;
    private final Map<String, Pom> byFile = new LinkedHashMap<>();
    private final Map<String, Pom> byCoordinates = new HashMap<>();

    MavenReader(Inventory inventory) {
        this.inventory = inventory;
    }

    void read() {
        inventory.named("pom\\.xml").forEach(this::load);
        for (Pom pom : List.copyOf(byFile.values())) {
            List<Pom> lineage = lineage(pom);
            evaluate(pom, lineage);
            // Which profiles are active depends on the machine, so the version under each of them counts.
            List<Pom> profiles = lineage.stream()
                    .flatMap(ancestor -> ancestor.all("profiles", "profile").stream())
                    .toList();
            if (profiles.size() > MAX_PROFILES) {
                inventory.problem(Trouble.BROKEN, "%s has more than %d profiles".formatted(pom.file(), MAX_PROFILES));
                continue;
            }
            for (Pom profile : profiles) {
                List<Pom> layers = new ArrayList<>(lineage);
                layers.add(lineage.stream().map(Pom::file).toList().indexOf(profile.file()), profile);
                evaluate(pom, layers);
            }
            for (Pom module : pom.all("modules", "module")) {
                String folder = Inventory.beside(pom.file(), module.text());
                if (!byFile.containsKey(folder) && !byFile.containsKey(folder + "/pom.xml")) {
                    inventory.problem(
                            Trouble.ASIDE, "the module %s of %s has no pom.xml".formatted(module.text(), pom.file()));
                }
            }
        }
        for (String file : inventory.where(path -> path.fileName().equals(RESOLVED_LIST))) {
            inventory.read(file, text -> readList(file, text));
        }
        inventory.readSources(
                inventory.where(path -> ("/" + path.value()).endsWith("/.mvn/maven.config")),
                "(?:.*\\s)?(?:-g?s|--(?:global-)?settings|-D[\\w.-]*version)");
    }

    private void load(String file) {
        inventory.read(file, text -> {
            Pom pom = Pom.parse(file, text);
            byFile.put(file, pom);
            byCoordinates.putIfAbsent(pom.coordinates(), pom);
        });
    }

    private void readList(String file, String text) {
        if (!text.contains("have been resolved") && !LISTED.matcher(text).find()) {
            throw new Unreadable("it is not the output of mvn dependency:list");
        }
        inventory.lockfiles.add(file);
        LISTED.matcher(text)
                .results()
                .filter(listed -> inventory.rule.names(listed.group(1)))
                .forEach(listed -> inventory.add(file, listed.group(1), listed.group(2), "", ""));
    }

    /** A pom and its ancestors in the tree, nearest first. */
    private List<Pom> lineage(Pom pom) {
        List<Pom> lineage = new ArrayList<>();
        for (Pom next = pom; next != null && lineage.size() < MAX_DEPTH; ) {
            lineage.add(next);
            Pom parent = byCoordinates.get(next.text("parent", "groupId") + ":" + next.text("parent", "artifactId"));
            // A parent of another version is fetched, whatever the tree holds.
            next = parent != null && parent.inherited("version").equals(next.text("parent", "version")) ? parent : null;
        }
        return lineage;
    }

    private void evaluate(Pom pom, List<Pom> layers) {
        Map<String, String> properties = properties(pom, layers);
        String managed = managed(layers, properties, true);
        boolean declared = false;
        boolean others = layers.stream().anyMatch(layer -> !layer.all("parent").isEmpty());
        for (Pom layer : layers) {
            boolean overridden = declared;
            for (Pom dependency : layer.all("dependencies", "dependency")) {
                if (!isOurs(dependency, properties)) {
                    others |= !dependency.text("scope").equals("test");
                } else if (!overridden) {
                    declared = true;
                    String own = expand(dependency.text("version"), properties);
                    inventory.unlocked(pom.file(), own.isEmpty() ? managed : own);
                    if (!dependency.text("systemPath").isEmpty()) {
                        inventory.source(layer.file(), "systemPath " + dependency.text("systemPath"));
                    }
                }
            }
            layer.all("repositories", "repository")
                    .forEach(repository -> inventory.source(layer.file(), expand(repository.text("url"), properties)));
        }
        if (!declared && !managed.isEmpty()) {
            // It then decides the version of any copy that another package brings in.
            inventory.unlocked(pom.file(), managed);
        } else if (!declared
                && !others
                && pom.all("profiles").isEmpty()
                && pom.all("modules").isEmpty()) {
            inventory.lockfiles.add(pom.file());
        }
    }

    private String managed(List<Pom> layers, Map<String, String> properties, boolean followImports) {
        String imported = "";
        for (Pom layer : layers) {
            for (Pom entry : layer.all("dependencyManagement", "dependencies", "dependency")) {
                if (isOurs(entry, properties)) {
                    return expand(entry.text("version"), properties);
                }
                Pom bill = followImports
                                && imported.isEmpty()
                                && entry.text("scope").equals("import")
                        ? byCoordinates.get(expand(entry.coordinates(), properties))
                        : null;
                if (bill != null) {
                    imported = managed(lineage(bill), properties(bill, lineage(bill)), false);
                }
            }
        }
        return imported;
    }

    private boolean isOurs(Pom dependency, Map<String, String> properties) {
        return inventory.rule.names(expand(dependency.coordinates(), properties));
    }

    private static Map<String, String> properties(Pom pom, List<Pom> layers) {
        Map<String, String> properties = new HashMap<>();
        properties.put("project.version", pom.inherited("version"));
        properties.put("project.groupId", pom.inherited("groupId"));
        properties.put("project.parent.version", pom.text("parent", "version"));
        layers.forEach(layer -> layer.properties().forEach(properties::putIfAbsent));
        return properties;
    }

    /** A property that is unknown, or that refers to itself, stays as it is written. */
    private static String expand(String text, Map<String, String> properties) {
        String value = text;
        for (int round = 0; round < MAX_DEPTH && value.length() <= MAX_VALUE; round++) {
            Matcher property = PROPERTY.matcher(value);
            if (!property.find() || !properties.containsKey(property.group(1))) {
                break;
            }
            value = value.substring(0, property.start())
                    + properties.get(property.group(1))
                    + value.substring(property.end());
        }
        return value;
    }
}
