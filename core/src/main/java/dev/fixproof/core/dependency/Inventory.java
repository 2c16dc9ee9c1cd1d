package dev.fixproof.core.dependency;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** All that one tree's files say of one package. The ecosystem's reader fills it in. */
final class Inventory {
    private static final int MAX_COPIES = 2000;
    private static final int MAX_CONSTRAINT = 512;
    private static final Pattern NOT_THE_PROJECTS = Pattern.compile(
            "(?:^|/)(?:node_modules|site-packages|vendor|target|\\.fixproof-home|pkg/mod|\\.yarn|\\.m2|\\.cargo/registry)/");
    private static final Pattern LOWEST = Pattern.compile("[\\[(]?(===?|=|>=|~=|\\^|~|) ?(v?\\d[\\w.!+-]*+)([^|]*+)");

    /**
     * One copy.
     *
     * @param origin where it is fetched from; empty for the package manager's own registry
     */
    record Found(String file, String place, String version, String origin, String checksum) {}

    enum Trouble {
        /** Files that disagree about the package, or one that names it and cannot be read. */
        BROKEN,
        /** The same about other packages. It matters only where the patch caused it. */
        ASIDE,
        /** Nothing is wrong, but only installing would tell the version. */
        OPEN
    }

    record Problem(Trouble trouble, String text) {}

    private record Need(String file, String who, String constraint, Predicate<String> admits, boolean direct) {}

    final DependencyRule rule;
    final Tree tree;
    final Set<Found> copies = new LinkedHashSet<>();
    final Set<Problem> problems = new LinkedHashSet<>();

    /** Settings and declarations that say where packages are fetched from. */
    final Set<String> sources = new TreeSet<>();

    /** The version that each manifest itself gets. */
    final Map<String, String> direct = new TreeMap<>();

    /** Files that list every package, those that others bring in too. */
    final Set<String> lockfiles = new TreeSet<>();

    private final List<Need> needs = new ArrayList<>();

    private Inventory(DependencyRule rule, Tree tree) {
        this.rule = rule;
        this.tree = tree;
    }

    static Inventory of(DependencyRule rule, Tree tree) {
        Inventory inventory = new Inventory(rule, tree);
        switch (rule.ecosystem()) {
            case NPM -> new NpmReader(inventory).read();
            case PYPI -> new PythonReader(inventory).read();
            case MAVEN -> new MavenReader(inventory).read();
            case GOLANG -> new GoReader(inventory).read();
            case CARGO -> new CargoReader(inventory).read();
        }
        inventory.meetNeeds();
        return inventory;
    }

    /** With its final slash; empty at the top. */
    static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    static String parentOf(String folder) {
        return folderOf(folder.substring(0, Math.max(0, folder.length() - 1)));
    }

    /** A path that a file gives from its own folder. One that leaves the tree names no file. */
    static String beside(String file, String relative) {
        String path = relative.startsWith("/") ? "/" : folderOf(file);
        for (String name : relative.split("/", -1)) {
            if (name.equals("..")) {
                path = path.isEmpty() || path.startsWith("/") ? "/" : parentOf(path);
            } else if (!name.isEmpty() && !name.equals(".")) {
                path += name + "/";
            }
        }
        return path.substring(0, Math.max(0, path.length() - 1));
    }

    /** An address without what may be a secret, and without the revision that it pins. */
    static String address(String url) {
        return url.replaceFirst("//[^/@]*+@", "//").replaceFirst("[?#].*", "");
    }

    /** The project's own files whose names match, and none that came with an installed package. */
    List<String> named(String regex) {
        Pattern name = Pattern.compile(regex);
        return where(path -> name.matcher(path.fileName()).matches() && isProjects(path));
    }

    static boolean isProjects(RepoPath path) {
        return !NOT_THE_PROJECTS.matcher(path.value()).find();
    }

    List<String> where(Predicate<RepoPath> wanted) {
        return tree.files().keySet().stream()
                .filter(path -> rule.covers(path) && wanted.test(path))
                .map(RepoPath::value)
                .toList();
    }

    boolean has(String path) {
        return RepoPath.parse(path).filter(tree.files()::containsKey).isPresent();
    }

    /** Hands a file's text to a reader. Whatever keeps it from being read is recorded, never passed over. */
    void read(String path, Consumer<String> reader) {
        Optional<TreeFile> file = RepoPath.parse(path).map(tree.files()::get);
        if (file.isPresent() && file.get().kind() == TreeFile.Kind.LINK) {
            file = RepoPath.parse(beside(path, file.get().text())).map(tree.files()::get);
        }
        if (file.isEmpty() || !file.get().isFile() || file.get().size() > Documents.MAX_BYTES) {
            problem(
                    Trouble.BROKEN,
                    "%s is missing, is no file, or is over %d MiB".formatted(path, Documents.MAX_BYTES >> 20));
            return;
        }
        String text = file.get().text();
        try {
            if (text.indexOf('\0') >= 0) {
                problem(Trouble.BROKEN, "%s cannot be read: it is not UTF-8 text".formatted(path));
            } else {
                reader.accept(text.startsWith("\uFEFF") ? text.substring(1) : text);
            }
        } catch (Unreadable e) {
            String shortName = rule.name().substring(rule.name().indexOf(':') + 1);
            boolean named =
                    rule.ecosystem().normalise(text).contains(rule.ecosystem().normalise(shortName));
            problem(
                    named ? Trouble.BROKEN : Trouble.ASIDE,
                    "%s cannot be read: %s".formatted(path, String.valueOf(e.getMessage())));
        }
    }

    /** Records each line of a settings file that can send the package manager elsewhere. */
    void readSources(List<String> files, String lineRegex) {
        Pattern redirects = Pattern.compile(lineRegex);
        for (String file : files) {
            read(file, text -> text.lines()
                    .map(String::strip)
                    .filter(line -> redirects.matcher(line).lookingAt())
                    .forEach(line -> source(file, line)));
        }
    }

    void source(String file, String where) {
        sources.add("%s says %.200s".formatted(file, address(where)));
    }

    void problem(Trouble trouble, String text) {
        problems.add(new Problem(trouble, "%.400s".formatted(text)));
    }

    void add(String file, String place, String version, String origin, String checksum) {
        if (!rule.ecosystem().isVersion(version)) {
            problem(
                    Trouble.BROKEN,
                    "%s gives %s no version that can be compared ('%s')".formatted(file, place, address(version)));
        } else if (copies.size() == MAX_COPIES) {
            problem(Trouble.BROKEN, "the source has more than %d copies of %s".formatted(MAX_COPIES, rule.name()));
        } else {
            copies.add(
                    new Found(file, "%.300s".formatted(place), version, "%.200s".formatted(address(origin)), checksum));
        }
    }

    /** A manifest asks for the package. The nearest folder above it that locks anything must have a copy that fits. */
    void declare(String file, String constraint, Predicate<String> admits) {
        need(new Need(file, file, constraint, admits, true));
    }

    /** A package in a lockfile asks for it. */
    void require(String file, String who, String constraint, Predicate<String> admits) {
        need(new Need(file, who + " in " + file, constraint, admits, false));
    }

    private void need(Need need) {
        if (need.constraint().length() > MAX_CONSTRAINT || needs.size() == MAX_COPIES) {
            throw new Unreadable("it asks for %s too often, or at too great a length".formatted(rule.name()));
        }
        needs.add(need);
    }

    /** With no lockfile, a constraint tells the version only if it pins one, or starts above every fix. */
    void unlocked(String file, String constraint) {
        Matcher lowest = LOWEST.matcher(constraint.strip());
        if (lowest.matches() && rule.ecosystem().isVersion(lowest.group(2))) {
            boolean bareIsExact =
                    rule.ecosystem() != Ecosystem.CARGO && lowest.group(1).isEmpty();
            boolean pinned = (bareIsExact || lowest.group(1).startsWith("="))
                    && lowest.group(3).matches("]?");
            String newestFix = rule.fixed().get(rule.fixed().size() - 1);
            if (pinned || rule.ecosystem().compare(lowest.group(2), newestFix) >= 0) {
                add(file, rule.name(), lowest.group(2), "", "");
                direct.put(file, lowest.group(2));
                return;
            }
        }
        problem(
                Trouble.OPEN,
                "%s leaves the version of %s open ('%s')".formatted(file, rule.name(), address(constraint)));
    }

    private void meetNeeds() {
        Map<String, List<String>> locked = new HashMap<>();
        lockfiles.forEach(file -> locked.put(folderOf(file), new ArrayList<>()));
        copies.forEach(copy -> locked.computeIfAbsent(folderOf(copy.file()), folder -> new ArrayList<>())
                .add(copy.version()));
        for (Need need : needs) {
            String folder = folderOf(need.file());
            while (!folder.isEmpty() && !locked.containsKey(folder)) {
                folder = parentOf(folder);
            }
            List<String> versions = locked.get(folder);
            Optional<String> met = versions == null
                    ? Optional.empty()
                    : versions.stream().distinct().filter(need.admits()).max(rule.ecosystem()::compare);
            if (met.isPresent()) {
                if (need.direct()) {
                    direct.put(need.file(), met.get());
                }
            } else if (versions == null || (versions.isEmpty() && !folder.equals(folderOf(need.file())))) {
                unlocked(need.file(), need.constraint());
            } else {
                disagree(need.who(), need.constraint(), versions.isEmpty() ? "none" : String.join(", ", versions));
            }
        }
    }

    void disagree(String who, String constraint, String locked) {
        problem(
                Trouble.BROKEN,
                "%s asks for %s '%s', but what is locked is %s"
                        .formatted(who, rule.name(), address(constraint), locked));
    }
}
