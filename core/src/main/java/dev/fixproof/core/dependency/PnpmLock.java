package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** pnpm-lock.yaml. A package's key is /name/1.0.0 in version 5, /name@1.0.0 in 6, and name@1.0.0 in 9. */
final class PnpmLock implements NpmLock {
    private final JsonNode root;
    private final boolean slashed;
    private final Map<String, Entry> packages = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    PnpmLock(String text) {
        root = Documents.lastYaml(text);
        if (!root.has("lockfileVersion")) {
            throw new Unreadable("it has no lockfileVersion");
        }
        slashed = text(root, "lockfileVersion").matches("[345](?:\\..*)?");
        root.path("packages").properties().forEach(found -> {
            String key = descriptor(found.getKey());
            JsonNode entry = found.getValue();
            JsonNode resolution = entry.path("resolution");
            String name = entry.has("name") ? text(entry, "name") : NpmLock.nameOf(key);
            String version = entry.has("version") ? text(entry, "version") : NpmLock.afterName(key);
            String resolved = text(resolution, "tarball") + text(resolution, "repo") + text(resolution, "directory");
            Entry read = new Entry(found.getKey(), name, name, version, resolved, text(resolution, "integrity"));
            packages.put(key, read);
            entries.add(read);
        });
    }

    /** A key or a reference as name@version, without the peers that it was resolved with. */
    private String descriptor(String key) {
        String bare = key.replaceFirst("^/", "").replaceFirst("\\(.*", "");
        return slashed ? bare.replaceFirst("^((?:@[^/]++/)?[^/]++)/(\\d[^_/]*+).*", "$1@$2") : bare;
    }

    @Override
    public List<Entry> entries() {
        return entries;
    }

    @Override
    public List<Edge> edgesTo(String name, List<String> overrides) {
        List<Edge> edges = new ArrayList<>();
        root.path(root.has("snapshots") ? "snapshots" : "packages").properties().forEach(entry -> {
            JsonNode needs = entry.getValue().path("dependencies");
            if (needs.has(name)) {
                edges.add(new Edge(entry.getKey(), "*", follow(name, text(needs, name))));
            }
        });
        return edges;
    }

    @Override
    public Optional<String> versionFor(String workspace, String alias, String range, List<String> overrides) {
        JsonNode importer =
                root.has("importers") ? root.path("importers").path(workspace.isEmpty() ? "." : workspace) : root;
        for (String group : NpmReader.GROUPS) {
            JsonNode locked = importer.path(group).path(alias);
            if (!locked.isMissingNode()) {
                return follow(alias, locked.isObject() ? text(locked, "version") : text(locked));
            }
        }
        return Optional.empty();
    }

    private Optional<String> follow(String alias, String reference) {
        Entry own = packages.get(descriptor(alias + (slashed ? "/" : "@") + reference));
        if (own != null) {
            return Optional.of(own.version());
        }
        // Another package under this name, or a link: no version of its own.
        Entry other = packages.get(descriptor(reference));
        return other != null || reference.startsWith("link:")
                ? Optional.of(other != null && other.name().equals(alias) ? other.version() : reference)
                : Optional.empty();
    }
}
