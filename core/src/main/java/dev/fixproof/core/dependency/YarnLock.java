package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** yarn.lock: Berry's is YAML, and classic Yarn's has the same outline in a syntax of its own. */
final class YarnLock implements NpmLock {
    private static final Pattern FIELD = Pattern.compile("( {2}| {4})(\"[^\"]*+\"|[^\\s:]++)(?::| ++(.*+))");

    private final JsonNode root;
    private final Map<String, String> versions = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    YarnLock(String text) {
        root = text.lines().anyMatch(line -> line.startsWith("__metadata:")) ? Documents.lastYaml(text) : classic(text);
        root.properties().stream()
                .filter(found -> !found.getKey().equals("__metadata"))
                .forEach(found -> add(found.getKey().replace("\"", ""), found.getValue()));
    }

    private void add(String key, JsonNode entry) {
        String version = text(entry, "version");
        String resolution = text(entry, "resolution");
        for (String selector : key.split(", ?", -1)) {
            versions.put(selector, version);
            String alias = NpmLock.nameOf(selector);
            String range = NpmLock.afterName(selector);
            String name = resolution.isEmpty() ? NpmReader.realName(alias, range) : NpmLock.nameOf(resolution);
            String from = resolution.isEmpty() ? text(entry, "resolved") : NpmLock.afterName(resolution);
            String checksum = text(entry, "integrity") + text(entry, "checksum");
            String place = alias + "@" + version;
            entries.add(new Entry(place, alias, name, version, from.equals("npm:" + version) ? "" : from, checksum));
        }
    }

    private static JsonNode classic(String text) {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        ObjectNode entry = null;
        ObjectNode group = null;
        for (String line : text.lines().map(String::stripTrailing).toList()) {
            Matcher field = FIELD.matcher(line);
            if (line.isEmpty() || line.stripLeading().startsWith("#")) {
                continue;
            } else if (!line.startsWith(" ") && line.endsWith(":") && !root.has(line.substring(0, line.length() - 1))) {
                entry = root.putObject(line.substring(0, line.length() - 1));
                group = null;
                continue;
            }
            ObjectNode parent = !field.matches() ? null : field.group(1).length() == 2 ? entry : group;
            if (parent == null) {
                throw new Unreadable("the line '%.80s' is out of place".formatted(line));
            } else if (field.group(3) == null) {
                group = parent.putObject(field.group(2).replace("\"", ""));
            } else {
                parent.put(field.group(2).replace("\"", ""), field.group(3).replace("\"", ""));
            }
        }
        if (root.isEmpty() && !text.contains("yarn lockfile v1")) {
            throw new Unreadable("it is empty");
        }
        return root;
    }

    @Override
    public List<Entry> entries() {
        return entries;
    }

    @Override
    public List<Edge> edgesTo(String name, List<String> overrides) {
        List<Edge> edges = new ArrayList<>();
        root.properties().forEach(entry -> {
            JsonNode needs = entry.getValue().path("dependencies");
            if (needs.has(name)) {
                String range = text(needs, name);
                edges.add(new Edge(entry.getKey(), range, versionFor("", name, range, overrides)));
            }
        });
        return edges;
    }

    /** Berry files a package under the range that overrides it, and not under the one that was asked for. */
    @Override
    public Optional<String> versionFor(String workspace, String alias, String range, List<String> overrides) {
        return Stream.concat(Stream.of(range), overrides.stream())
                .flatMap(wanted -> Stream.of(alias + "@" + wanted, alias + "@npm:" + wanted))
                .flatMap(selector -> Stream.ofNullable(versions.get(selector)))
                .findFirst();
    }
}
