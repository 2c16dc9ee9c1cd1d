package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import dev.fixproof.core.dependency.Inventory.Trouble;
import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads requirements files, pyproject.toml, Poetry's and uv's lockfiles, and installed distributions. */
final class PythonReader {
    static final String LOCKFILES = "poetry\\.lock|uv\\.lock";

    private static final Pattern REQUIREMENTS =
            Pattern.compile("(?:^|/)(?:[^/]*(?:requirements|constraints)[^/]*|requirements/[^/]+)\\.(?:txt|in)$");
    private static final Pattern REQUIREMENT =
            Pattern.compile("([A-Za-z0-9][\\w.-]*+)\\s*+(?:\\[[^\\]]*+])?\\s*+((?:[(<>=!~@][^;]*+)?)(?:;.*+)?");
    private static final Pattern INCLUDE = Pattern.compile("(?:-[rc]|--requirement|--constraint)[ =]*+(\\S++)");
    private static final Pattern INDEX = Pattern.compile("-[if]|--(?:extra-)?index-url|--find-links");
    private static final Pattern PIN = Pattern.compile("\\(?===? ?([^\\s,*()]++)\\)?");
    private static final Pattern ADDRESS = Pattern.compile("-e|--editable|[./]|[\\w+]++://");

    private final Inventory inventory;
    private final DependencyRule rule;
    private final Deque<String> pending = new ArrayDeque<>();

    PythonReader(Inventory inventory) {
        this.inventory = inventory;
        this.rule = inventory.rule;
    }

    static boolean isInstalled(RepoPath path) {
        return path.value().endsWith(".dist-info/METADATA");
    }

    void read() {
        inventory.named(".*\\.(?:txt|in)").stream()
                .filter(file -> REQUIREMENTS.matcher(file).find())
                .forEach(pending::add);
        Set<String> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            String file = pending.pop();
            if (seen.add(file)) {
                inventory.read(file, text -> readRequirements(file, text));
            }
        }
        inventory.named(LOCKFILES).forEach(file -> inventory.read(file, text -> readLock(file, Documents.toml(text))));
        inventory
                .named("pyproject\\.toml")
                .forEach(file -> inventory.read(file, text -> readProject(file, Documents.toml(text))));
        for (String file : inventory.where(PythonReader::isInstalled)) {
            // The folder is NAME-VERSION.dist-info, with no hyphen in either part.
            String folder = Inventory.folderOf(file);
            String[] parts = folder.substring(Inventory.parentOf(folder).length())
                    .replace(".dist-info/", "")
                    .split("-", -1);
            if (parts.length == 2 && rule.names(parts[0])) {
                inventory.add(file, folder, parts[1], "", "");
            }
        }
        inventory.readSources(inventory.named("pip\\.conf|uv\\.toml"), "(?:extra-)?index-url|url|find-links");
    }

    private void readRequirements(String file, String text) {
        boolean others = false;
        for (String written :
                text.replace("\r\n", "\n").replace("\\\n", " ").lines().toList()) {
            String line = written.replaceFirst("(?:^|\\s)#.*", "").strip();
            Matcher include = INCLUDE.matcher(line);
            Matcher requirement =
                    REQUIREMENT.matcher(line.replaceFirst("\\s--.*", "").strip());
            if (include.matches()) {
                pending.add(Inventory.beside(file, include.group(1)));
                others = true;
            } else if (requirement.matches()) {
                others |= !rule.names(requirement.group(1));
                require(file, requirement, !file.endsWith(".in"));
            } else if (INDEX.matcher(line).lookingAt()) {
                inventory.source(file, line);
            } else if (ADDRESS.matcher(line).lookingAt()) {
                others = true;
                if (namesIt(line)) {
                    inventory.source(file, line);
                    inventory.problem(Trouble.OPEN, "%s takes %s from an address".formatted(file, rule.name()));
                }
            } else if (!line.isEmpty() && !line.startsWith("--")) {
                // Reading goes on, so that a stray line hides no pin below it.
                boolean named = namesIt(line);
                inventory.problem(
                        named ? Trouble.BROKEN : Trouble.ASIDE,
                        "%s has a line that is no requirement: '%.80s'".formatted(file, line));
            }
        }
        // With hashes pip installs nothing that is not listed; pip-compile and uv say which package needs each.
        if (text.contains("--hash=")
                || text.contains("# via")
                || (!others && file.endsWith(".txt") && !namesIt(text))) {
            inventory.lockfiles.add(file);
        }
    }

    private boolean namesIt(String text) {
        return rule.ecosystem().normalise(text).contains(rule.ecosystem().normalise(rule.name()));
    }

    private void require(String file, Matcher requirement, boolean pinsAreCopies) {
        if (!rule.names(requirement.group(1))) {
            return;
        }
        String constraint = requirement.group(2).strip();
        Matcher pin = PIN.matcher(constraint);
        if (constraint.startsWith("@")) {
            inventory.source(file, rule.name() + " " + constraint);
            inventory.declare(file, constraint, version -> true);
        } else if (pinsAreCopies && pin.matches()) {
            inventory.add(file, rule.name(), pin.group(1), "", "");
        } else {
            inventory.declare(file, constraint, admits(constraint));
        }
    }

    private void readProject(String file, JsonNode project) {
        List<JsonNode> lists =
                new ArrayList<>(List.of(project.at("/project/dependencies"), project.at("/tool/uv/dev-dependencies")));
        project.at("/project/optional-dependencies").forEach(lists::add);
        project.path("dependency-groups").forEach(lists::add);
        lists.forEach(list -> list.forEach(line -> {
            Matcher requirement = REQUIREMENT.matcher(text(line).strip());
            if (requirement.matches()) {
                require(file, requirement, false);
            }
        }));
        JsonNode poetry = project.at("/tool/poetry");
        List<JsonNode> tables = new ArrayList<>(List.of(poetry.path("dependencies"), poetry.path("dev-dependencies")));
        poetry.path("group").forEach(group -> tables.add(group.path("dependencies")));
        for (JsonNode table : tables) {
            for (JsonNode wanted : ours(table)) {
                inventory.declare(file, constraint(wanted), admits(constraint(wanted)));
                noteSource(file, wanted);
            }
        }
        ours(project.at("/tool/uv/sources")).forEach(source -> noteSource(file, source));
        poetry.path("source").forEach(source -> noteSource(file, source));
        project.at("/tool/uv/index").forEach(source -> noteSource(file, source));
    }

    private void noteSource(String file, JsonNode table) {
        for (String key : List.of("git", "url", "path", "source", "index")) {
            if (table.has(key)) {
                inventory.source(file, key + " = " + text(table, key));
            }
        }
    }

    private void readLock(String file, JsonNode lock) {
        if (!lock.has("metadata") && !lock.has("version")) {
            throw new Unreadable("it is empty, or no lockfile");
        }
        inventory.lockfiles.add(file);
        if (lock.path("package").isEmpty()) {
            // A project may have no dependency left, but a list that was wiped must not pass for that.
            String manifest = Inventory.folderOf(file) + "pyproject.toml";
            inventory.read(manifest, text -> {
                JsonNode project = Documents.toml(text);
                if (!project.at("/project/dependencies").isEmpty()
                        || project.at("/tool/poetry/dependencies").size() > 1) {
                    inventory.problem(
                            Trouble.BROKEN, "%s lists no package, though %s asks for some".formatted(file, manifest));
                }
            });
        }
        for (JsonNode entry : lock.path("package")) {
            String name = text(entry, "name");
            if (rule.names(name)) {
                JsonNode source = entry.path("source");
                String origin = String.join(
                        "",
                        List.of("url", "registry", "git", "path", "directory", "editable").stream()
                                .map(key -> text(source, key))
                                .toList());
                String checksum = text(entry.path("sdist"), "hash")
                        + text(entry.path("files").path(0), "hash");
                inventory.add(file, name, text(entry, "version"), origin, checksum);
            }
            for (JsonNode wanted : ours(entry.path("dependencies"))) {
                // Poetry lists needs that no platform of the project has, and locks nothing for those.
                if (!wanted.has("markers") && !wanted.has("optional")) {
                    inventory.require(file, name, constraint(wanted), admits(constraint(wanted)));
                }
            }
        }
    }

    /** The entries about the package in Poetry's table by name, or in uv's list of tables. */
    private List<JsonNode> ours(JsonNode needs) {
        List<JsonNode> found = new ArrayList<>();
        needs.properties().stream()
                .filter(entry -> rule.names(entry.getKey()))
                .forEach(entry -> (entry.getValue().isArray() ? entry.getValue() : List.of(entry.getValue()))
                        .forEach(found::add));
        if (needs.isArray()) {
            needs.valueStream().filter(need -> rule.names(text(need, "name"))).forEach(found::add);
        }
        return found;
    }

    private static String constraint(JsonNode wanted) {
        return wanted.isObject() ? text(wanted, "version") : text(wanted);
    }

    private static Predicate<String> admits(String constraint) {
        return version -> PythonVersion.parse(version).orElseThrow().meets(constraint);
    }
}
