package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** npm's package-lock.json: version 1 nests its packages, and versions 2 and 3 list them by folder. */
final class PackageLock implements NpmLock {
    private static final String MODULES = "node_modules/";
    private static final int MAX_PLACE = 4096;

    private final Map<String, JsonNode> packages = new LinkedHashMap<>();
    private final String needs;

    PackageLock(String text) {
        JsonNode root = Documents.json(text);
        needs = root.has("packages") ? "dependencies" : "requires";
        if (root.path("packages").isObject()) {
            root.path("packages").properties().forEach(entry -> put(entry.getKey(), entry.getValue()));
        } else if (text(root, "lockfileVersion").equals("1")
                || root.path("dependencies").isObject()) {
            flatten("", root);
        } else {
            throw new Unreadable("it has no list of packages");
        }
    }

    private void put(String place, JsonNode entry) {
        if (place.length() > MAX_PLACE) {
            throw new Unreadable("a package's path is longer than " + MAX_PLACE + " characters");
        }
        packages.put(place, entry);
    }

    private void flatten(String folder, JsonNode parent) {
        parent.path("dependencies").properties().forEach(entry -> {
            put(folder + MODULES + entry.getKey(), entry.getValue());
            flatten(folder + MODULES + entry.getKey() + "/", entry.getValue());
        });
    }

    @Override
    public List<Entry> entries() {
        return packages.keySet().stream()
                .filter(place -> place.contains(MODULES))
                .map(this::entry)
                .toList();
    }

    private Entry entry(String place) {
        JsonNode entry = packages.get(place);
        if (entry == null) {
            throw new IllegalArgumentException(place);
        }
        String alias = place.substring(place.lastIndexOf(MODULES) + MODULES.length());
        String name = entry.has("name") ? text(entry, "name") : alias;
        String resolved = text(entry, "resolved");
        String version = text(entry.has("link") ? packages.getOrDefault(resolved, entry) : entry, "version");
        if (version.startsWith("npm:")) {
            name = NpmLock.nameOf(version.substring("npm:".length()));
            version = NpmLock.afterName(version.substring("npm:".length()));
        }
        return new Entry(place, alias, name, version, resolved, text(entry, "integrity"));
    }

    @Override
    public List<Edge> edgesTo(String name, List<String> overrides) {
        List<Edge> edges = new ArrayList<>();
        packages.forEach((place, entry) -> {
            if (place.contains(MODULES) && entry.path(needs).has(name)) {
                String range = text(entry.path(needs), name);
                edges.add(new Edge(place, range, versionFor(place, name, range, overrides)));
            }
        });
        return edges;
    }

    /** As Node looks for a package: beside the one that asks, then in each folder above. */
    @Override
    public Optional<String> versionFor(String workspace, String alias, String range, List<String> overrides) {
        String folder = workspace.isEmpty() ? "" : workspace + "/";
        while (!folder.isEmpty() && !packages.containsKey(folder + MODULES + alias)) {
            folder = Inventory.parentOf(folder);
        }
        return Optional.of(folder + MODULES + alias)
                .filter(packages::containsKey)
                .map(place -> entry(place).version());
    }
}
