package dev.fixproof.core.dependency;

import static dev.fixproof.core.dependency.Documents.text;

import dev.fixproof.core.dependency.Inventory.Trouble;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.semver4j.Semver;
import tools.jackson.databind.JsonNode;

/** Reads a tree's package.json files against their lockfiles, whichever package manager wrote those. */
final class NpmReader {
    static final String LOCKFILES = "package-lock\\.json|npm-shrinkwrap\\.json|pnpm-lock\\.yaml|yarn\\.lock";
    static final List<String> GROUPS = List.of("dependencies", "devDependencies", "optionalDependencies");

    private static final int MAX_RANGE = 256;
    private static final int MAX_OVERRIDES = 50;

    private final Inventory inventory;
    private final String name;
    private final Map<String, JsonNode> manifests = new TreeMap<>();
    private final Map<String, JsonNode> pnpmSettings = new HashMap<>();
    private final Set<String> locked = new HashSet<>();

    NpmReader(Inventory inventory) {
        this.inventory = inventory;
        this.name = inventory.rule.name();
    }

    static boolean isInstalledCopy(DependencyRule rule, RepoPath path) {
        return ("/" + path.value()).endsWith("/node_modules/" + rule.name() + "/package.json");
    }

    /** The package that a dependency stands for, which differs in "alias": "npm:name@range". */
    static String realName(String alias, String range) {
        return range.matches("npm:[@A-Za-z][^:]*") ? NpmLock.nameOf(range.substring("npm:".length())) : alias;
    }

    /** Tags, addresses and workspaces are no ranges, and admit any version. */
    static boolean admits(String wanted, String version) {
        String range = wanted.replaceFirst("^npm:(?:@?[^@]++@)?", "").strip();
        Semver parsed = version.length() > MAX_RANGE ? null : Semver.parse(version);
        if (range.matches("[*xX]?|.*[:/].*|(?!v\\d)[A-Za-z].*")) {
            return true;
        }
        try {
            return parsed != null && range.length() <= MAX_RANGE && parsed.satisfies(range);
        } catch (RuntimeException malformedRange) {
            return false;
        }
    }

    void read() {
        for (String file : inventory.named("package\\.json")) {
            inventory.read(file, text -> manifests.put(Inventory.folderOf(file), Documents.json(text)));
        }
        for (String file : inventory.named("pnpm-workspace\\.yaml")) {
            inventory.read(file, text -> pnpmSettings.put(Inventory.folderOf(file), Documents.lastYaml(text)));
        }
        for (String file : inventory.named(LOCKFILES)) {
            locked.add(Inventory.folderOf(file));
            inventory.read(file, text -> check(file, parse(file, text)));
        }
        manifests.forEach(this::checkDeclarations);
        for (String file : inventory.where(path -> isInstalledCopy(inventory.rule, path))) {
            inventory.read(
                    file,
                    text -> inventory.add(
                            file, Inventory.folderOf(file), text(Documents.json(text), "version"), "", ""));
        }
        inventory.readSources(
                inventory.named("\\.npmrc|\\.yarnrc(?:\\.yml)?"),
                "[\"']?(?:@[^:]++:)?(?:registry|npmRegistryServer)\\b");
    }

    private static NpmLock parse(String file, String text) {
        return file.endsWith(".json")
                ? new PackageLock(text)
                : file.endsWith(".yaml") ? new PnpmLock(text) : new YarnLock(text);
    }

    private void check(String file, NpmLock lock) {
        String root = Inventory.folderOf(file);
        inventory.lockfiles.add(file);
        for (NpmLock.Entry entry : lock.entries()) {
            if (inventory.rule.names(entry.name()) || inventory.rule.names(entry.alias())) {
                inventory.add(file, entry.place(), entry.version(), origin(entry), entry.checksum());
            }
        }
        if (!manifests.containsKey(root)) {
            inventory.problem(Trouble.ASIDE, "%s has no readable package.json beside it".formatted(file));
        }
        List<String> overrides = overrides(root);
        for (NpmLock.Edge edge : lock.edgesTo(name, overrides)) {
            agree(edge.from() + " in " + file, edge.range(), edge.version(), overrides);
        }
        for (String folder : workspaces(root)) {
            locked.add(folder);
            String workspace = folder.substring(root.length()).replaceFirst("/$", "");
            declared(folder).forEach((alias, range) -> {
                Optional<String> version = lock.versionFor(workspace, alias, range, overrides);
                if (inventory.rule.names(alias) || inventory.rule.names(realName(alias, range))) {
                    agree(folder + "package.json", range, version, overrides);
                    version.filter(Ecosystem.NPM::isVersion)
                            .ifPresent(found -> inventory.direct.put(folder + "package.json " + alias, found));
                } else if (version.isEmpty() && !range.contains(":")) {
                    inventory.problem(
                            Trouble.ASIDE, "%spackage.json asks for %s, which %s lacks".formatted(folder, alias, file));
                }
            });
        }
    }

    private void agree(String who, String range, Optional<String> version, List<String> overrides) {
        boolean met = version.filter(found ->
                        admits(range, found) || overrides.stream().anyMatch(override -> admits(override, found)))
                .isPresent();
        if (!met) {
            inventory.disagree(who, range, version.orElse("none"));
        }
    }

    /** A registry's tarball has the package's name and version in its address; what precedes them is the registry. */
    private String origin(NpmLock.Entry entry) {
        if (!inventory.rule.names(entry.name())) {
            return "the package " + entry.name();
        }
        String address = Inventory.address(entry.resolved()).replace("%2f", "/").replace("%2F", "/");
        String tarball = entry.name().substring(entry.name().indexOf('/') + 1) + "-" + entry.version() + ".tgz";
        int registryEnd = address.lastIndexOf("/" + entry.name() + "/-/");
        return registryEnd >= 0 && address.endsWith("/" + tarball) ? address.substring(0, registryEnd) : address;
    }

    private void checkDeclarations(String folder, JsonNode manifest) {
        String file = folder + "package.json";
        List<String> ranges = new ArrayList<>(overrides(folder));
        declared(folder).forEach((alias, range) -> {
            if (inventory.rule.names(alias) || inventory.rule.names(realName(alias, range))) {
                ranges.add(range);
                if (!locked.contains(folder)) {
                    inventory.unlocked(file, range);
                    if (manifest.path("dependencies").size()
                                    + manifest.path("devDependencies").size()
                            > 1) {
                        inventory.problem(
                                Trouble.OPEN, "%s has no lockfile to show nested copies of %s".formatted(file, name));
                    }
                }
            }
        });
        for (String range : ranges) {
            if (!inventory.rule.names(realName(name, range)) || range.matches("(?!npm:|catalog:).*[:/].*")) {
                inventory.source(file, name + " is " + range);
            }
        }
    }

    private Map<String, String> declared(String folder) {
        Map<String, String> declared = new TreeMap<>();
        JsonNode manifest = manifests.get(folder);
        if (manifest != null) {
            GROUPS.forEach(group -> manifest.path(group)
                    .properties()
                    .forEach(entry -> declared.put(entry.getKey(), text(entry.getValue()))));
        }
        return declared;
    }

    /** The root's folder, and those of the workspaces that it names. */
    private List<String> workspaces(String root) {
        List<String> patterns = new ArrayList<>();
        for (JsonNode settings : settings(root)) {
            for (String list : List.of("/workspaces", "/workspaces/packages", "/packages")) {
                settings.at(list).forEach(pattern -> patterns.add(text(pattern).replaceFirst("/$", "")));
            }
        }
        patterns.removeIf(
                pattern -> pattern.isBlank() || pattern.length() > MAX_RANGE || pattern.split("[{,]", -1).length > 8);
        List<Glob> taken = patterns.stream()
                .filter(pattern -> !pattern.startsWith("!"))
                .map(Glob::of)
                .toList();
        List<Glob> left = patterns.stream()
                .filter(pattern -> pattern.matches("!\\S.*"))
                .map(pattern -> Glob.of(pattern.substring(1)))
                .toList();
        List<String> folders = new ArrayList<>(List.of(root));
        for (String folder : taken.isEmpty() ? Set.<String>of() : manifests.keySet()) {
            if (folder.startsWith(root) && !folder.equals(root)) {
                RepoPath path = new RepoPath(folder.substring(root.length(), folder.length() - 1));
                if (taken.stream().anyMatch(glob -> glob.matches(path))
                        && left.stream().noneMatch(glob -> glob.matches(path))) {
                    folders.add(folder);
                }
            }
        }
        return folders;
    }

    private List<JsonNode> settings(String root) {
        List<JsonNode> found = new ArrayList<>();
        Optional.ofNullable(manifests.get(root)).ifPresent(found::add);
        Optional.ofNullable(pnpmSettings.get(root)).ifPresent(found::add);
        return found;
    }

    /** The ranges that the root forces on the package, in npm's, Yarn's or pnpm's way. */
    private List<String> overrides(String root) {
        List<String> ranges = new ArrayList<>();
        for (JsonNode settings : settings(root)) {
            for (String table : List.of("/overrides", "/resolutions", "/pnpm/overrides")) {
                collectOverrides(settings.at(table), ranges);
            }
        }
        return ranges.stream()
                .map(range -> range.startsWith("$") ? declared(root).getOrDefault(range.substring(1), range) : range)
                .distinct()
                .limit(MAX_OVERRIDES)
                .toList();
    }

    private void collectOverrides(JsonNode table, List<String> ranges) {
        table.properties().forEach(entry -> {
            String key = "/" + entry.getKey().replace(">" + name, "/" + name);
            String range = entry.getValue().isObject() ? text(entry.getValue(), ".") : text(entry.getValue());
            if (!range.isEmpty() && (key.endsWith("/" + name) || key.contains("/" + name + "@"))) {
                ranges.add(range);
            }
            collectOverrides(entry.getValue(), ranges);
        });
    }
}
