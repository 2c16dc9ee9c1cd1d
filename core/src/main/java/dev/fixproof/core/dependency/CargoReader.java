package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import dev.fixproof.core.dependency.Inventory.Trouble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads Cargo.lock, and each Cargo.toml against it. */
final class CargoReader {
    private static final List<String> GROUPS = List.of("dependencies", "dev-dependencies", "build-dependencies");

    private final Inventory inventory;
    private final Map<String, Set<String>> lockedNames = new HashMap<>();

    CargoReader(Inventory inventory) {
        this.inventory = inventory;
    }

    void read() {
        inventory
                .named("Cargo\\.lock")
                .forEach(file -> inventory.read(file, text -> readLock(file, Documents.toml(text))));
        inventory
                .named("Cargo\\.toml")
                .forEach(file -> inventory.read(file, text -> readManifest(file, Documents.toml(text))));
        inventory.readSources(
                inventory.where(path -> ("/" + path.value()).matches(".*/\\.cargo/config(?:\\.toml)?")),
                "replace-with|registry|directory|paths|\\[patch");
    }

    private void readLock(String file, JsonNode lock) {
        if (lock.path("package").isEmpty()) {
            throw new Unreadable("it lists no package");
        }
        inventory.lockfiles.add(file);
        lockedNames.put(
                Inventory.folderOf(file),
                lock.path("package")
                        .valueStream()
                        .map(entry -> text(entry, "name"))
                        .collect(Collectors.toSet()));
        for (JsonNode entry : lock.path("package")) {
            String name = text(entry, "name");
            if (inventory.rule.names(name)) {
                String origin = entry.has("source") ? text(entry, "source") : "a folder";
                String version = text(entry, "version");
                inventory.add(file, name + " " + version, version, origin, text(entry, "checksum"));
            }
            for (JsonNode need : entry.path("dependencies")) {
                // The version is written only where the lockfile has several.
                String[] words = (text(need) + " ").split(" ", -1);
                if (inventory.rule.names(words[0])) {
                    inventory.require(file, name, words[1], version -> words[1].isEmpty() || words[1].equals(version));
                }
            }
        }
    }

    private void readManifest(String file, JsonNode manifest) {
        List<JsonNode> tables = new ArrayList<>();
        for (String group : GROUPS) {
            tables.add(manifest.path(group));
            manifest.path("target").forEach(target -> tables.add(target.path(group)));
        }
        tables.forEach(table -> readTable(file, table, true));
        readTable(file, manifest.at("/workspace/dependencies"), false);
        manifest.path("patch").forEach(table -> readTable(file, table, false));
    }

    /** {@code used} is false for a table that only offers versions, which nothing need take up. */
    private void readTable(String file, JsonNode table, boolean used) {
        Set<String> locked = lockedNames.get(Inventory.folderOf(file));
        table.properties().forEach(entry -> {
            JsonNode wanted = entry.getValue();
            String name = wanted.has("package") ? text(wanted, "package") : entry.getKey();
            boolean lacking = locked != null && !locked.contains(name);
            if (inventory.rule.names(name) && (used || !lacking)) {
                String requirement = wanted.isObject() ? text(wanted, "version") : text(wanted);
                inventory.declare(file, requirement, version -> NpmReader.admits(asNpmRange(requirement), version));
                if (lockedNames.isEmpty()) {
                    inventory.problem(
                            Trouble.OPEN, "%s has no Cargo.lock to show other copies of %s".formatted(file, name));
                }
                List.of("git", "path", "registry").stream()
                        .filter(wanted::has)
                        .forEach(key -> inventory.source(file, key + " = " + text(wanted, key)));
            } else if (inventory.rule.names(entry.getKey()) && !inventory.rule.names(name)) {
                inventory.source(file, entry.getKey() + " is the package " + name);
            } else if (used && lacking && !wanted.has("workspace")) {
                inventory.problem(Trouble.ASIDE, "%s asks for %s, which Cargo.lock lacks".formatted(file, name));
            }
        });
    }

    /** Cargo's requirements are npm's, but for the comma, and the caret that a bare version implies. */
    private static String asNpmRange(String requirement) {
        return Arrays.stream(requirement.replace(" ", "").split(",", -1))
                .map(part -> part.matches("\\d[^*]*") ? "^" + part : part)
                .collect(Collectors.joining(" "));
    }
}
