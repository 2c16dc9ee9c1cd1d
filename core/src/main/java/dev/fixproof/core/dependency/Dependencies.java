package dev.fixproof.core.dependency;

import dev.fixproof.core.dependency.Inventory.Found;
import dev.fixproof.core.dependency.Inventory.Problem;
import dev.fixproof.core.dependency.Inventory.Trouble;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Compares what two trees' manifests and lockfiles say of one package. It reads the trees, and nothing else. */
public final class Dependencies {
    private static final int MAX_LISTED = 50;

    private final DependencyRule rule;
    private final Inventory before;
    private final Inventory after;
    private final boolean installed;
    private final Set<String> downgrades = new LinkedHashSet<>();
    private final Set<String> inconsistencies = new LinkedHashSet<>();
    private final Set<String> unresolved = new LinkedHashSet<>();

    private Dependencies(DependencyRule rule, Inventory before, Inventory after, boolean installed) {
        this.rule = rule;
        this.before = before;
        this.after = after;
        this.installed = installed;
    }

    public static DependencyAudit audit(DependencyRule rule, Tree baseline, Tree patched) {
        return audit(rule, baseline, patched, Resolved.NOTHING, Resolved.NOTHING);
    }

    /** What was really installed adds copies and settles open versions. It never excuses a file that is wrong. */
    public static DependencyAudit audit(
            DependencyRule rule, Tree baseline, Tree patched, Resolved baselineResolved, Resolved patchedResolved) {
        Inventory before = Inventory.of(rule, baseline);
        Inventory after = Inventory.of(rule, patched);
        addInstalled(before, baselineResolved);
        boolean installed = addInstalled(after, patchedResolved);
        return new Dependencies(rule, before, after, installed).compare();
    }

    /** Installed packages bring lockfiles of their own, which say nothing. */
    static boolean tellsWhatIsInstalled(DependencyRule rule, RepoPath path) {
        String name = Inventory.isProjects(path) ? path.fileName() : "";
        return rule.covers(path)
                && switch (rule.ecosystem()) {
                    case NPM -> name.matches(NpmReader.LOCKFILES) || NpmReader.isInstalledCopy(rule, path);
                    case PYPI -> name.matches(PythonReader.LOCKFILES) || PythonReader.isInstalled(path);
                    case MAVEN -> path.fileName().equals(MavenReader.RESOLVED_LIST);
                    case GOLANG -> name.equals("go.mod") || name.equals("go.sum");
                    case CARGO -> name.equals("Cargo.lock");
                };
    }

    private static boolean addInstalled(Inventory written, Resolved resolved) {
        Tree telling = resolved.files().filter(path -> tellsWhatIsInstalled(written.rule, path));
        if (telling.files().isEmpty()) {
            return false;
        }
        Inventory real = Inventory.of(written.rule, written.tree.overlay(telling));
        Set<String> stated = versions(written.copies, copy -> true);
        for (String file : written.lockfiles) {
            Set<String> locked = versions(written.copies, copy -> copy.file().equals(file));
            Set<String> again = versions(real.copies, copy -> copy.file().equals(file));
            if (!locked.equals(again)) {
                written.problem(
                        Trouble.BROKEN, "%s locks %s, but resolving it again gives %s".formatted(file, locked, again));
            }
        }
        List<Found> really = real.copies.stream()
                .filter(copy -> telling.file(copy.file()).isPresent())
                .toList();
        boolean allLocked = !written.copies.isEmpty()
                && written.copies.stream().allMatch(copy -> written.lockfiles.contains(copy.file()));
        for (Found copy : really) {
            if (allLocked && !stated.contains(copy.version())) {
                written.problem(
                        Trouble.BROKEN,
                        "version %s was installed, but what is locked is %s".formatted(copy.version(), stated));
            }
            // Where it came from is the installer's setting, and not the patch's doing.
            if (!written.lockfiles.contains(copy.file()) || !stated.contains(copy.version())) {
                written.copies.add(new Found(copy.file(), copy.place(), copy.version(), "", ""));
            }
        }
        real.problems.stream()
                .filter(problem -> problem.trouble() == Trouble.BROKEN)
                .forEach(written.problems::add);
        // A package that is asked for and was not installed comes from the image, in whatever version.
        written.problems.removeIf(problem -> problem.trouble() == Trouble.OPEN && !really.isEmpty());
        return true;
    }

    private DependencyAudit compare() {
        for (Problem problem : after.problems) {
            if (problem.trouble() != Trouble.OPEN && !before.problems.contains(problem)) {
                inconsistencies.add(problem.text());
            } else if (problem.trouble() != Trouble.ASIDE) {
                unresolved.add(problem.text());
            }
        }
        checkFilesKept();
        checkOrigins();
        checkDowngrades();
        return new DependencyAudit(
                rule.packageUrl(),
                rule.fixed(),
                copies(before),
                copies(after),
                listed(downgrades),
                listed(inconsistencies),
                listed(unresolved),
                installed);
    }

    private void checkFilesKept() {
        Set<String> stillNamed = after.copies.stream().map(Found::file).collect(Collectors.toSet());
        Set<String> namedIn = stillNamed.stream().map(Inventory::folderOf).collect(Collectors.toSet());
        Set<String> newlyLockedIn = stillNamed.stream()
                .filter(file -> after.lockfiles.contains(file) && !before.has(file))
                .map(Inventory::folderOf)
                .collect(Collectors.toSet());
        for (Found copy : before.copies) {
            String file = copy.file();
            String folder = Inventory.folderOf(file);
            boolean isPackageItself = copy.place().equals(folder);
            if (stillNamed.contains(file) || isPackageItself || !before.has(file) || newlyLockedIn.contains(folder)) {
                continue;
            }
            if (!after.has(file)) {
                inconsistencies.add("the patch deletes %s, so nothing says which version is used".formatted(file));
            } else if (!after.lockfiles.contains(file) && !installed && !namedIn.contains(folder)) {
                unresolved.add("%s no longer gives a version of %s, but another package may still bring it in"
                        .formatted(file, rule.name()));
            }
        }
    }

    private void checkOrigins() {
        after.sources.stream()
                .filter(source -> !before.sources.contains(source))
                .forEach(source -> inconsistencies.add("packages may now come from somewhere else: " + source));
        Set<String> origins = before.copies.stream().map(Found::origin).collect(Collectors.toSet());
        for (Found copy : after.copies) {
            // npm may leave the registry out of a lockfile, and only a lockfile ever names it.
            boolean unstated = copy.origin().isEmpty()
                    && (rule.ecosystem() == Ecosystem.NPM || !after.lockfiles.contains(copy.file()));
            if (!origins.isEmpty() && !unstated && !origins.contains(copy.origin())) {
                String origin = copy.origin().isEmpty() ? "the default registry" : copy.origin();
                inconsistencies.add("%s now takes %s from %s".formatted(copy.file(), rule.name(), origin));
            }
            for (Found old : before.copies) {
                if (!copy.checksum().isEmpty()
                        && copy.checksum().equals(old.checksum())
                        && !copy.version().equals(old.version())
                        && !before.copies.contains(copy)) {
                    inconsistencies.add("%s gives version %s the checksum of %s"
                            .formatted(copy.file(), copy.version(), old.version()));
                }
            }
        }
    }

    private void checkDowngrades() {
        after.direct.forEach((manifest, version) -> {
            String old = before.direct.get(manifest);
            if (old != null && isBelow(version, old)) {
                downgraded(old, version);
            }
        });
        checkDowngrades(copy -> true);
        before.copies.stream()
                .map(Found::file)
                .distinct()
                .forEach(file -> checkDowngrades(copy -> copy.file().equals(file)));
    }

    /** Copies move about in a lockfile, so versions are compared: one went with no successor, one came from none. */
    private void checkDowngrades(Predicate<Found> among) {
        Set<String> gone = versions(before.copies, among);
        Set<String> come = versions(after.copies, among);
        come.removeAll(gone);
        gone.removeAll(versions(after.copies, among));
        if (gone.isEmpty() || come.isEmpty()) {
            return;
        }
        List<String> old = gone.stream().sorted(rule.ecosystem()::compare).toList();
        List<String> fresh = come.stream().sorted(rule.ecosystem()::compare).toList();
        if (isBelow(fresh.get(0), old.get(0)) && isBelow(fresh.get(fresh.size() - 1), old.get(old.size() - 1))) {
            downgraded(old.get(old.size() - 1), fresh.get(0));
        }
    }

    private void downgraded(String from, String to) {
        String way = rule.fixed().stream()
                .filter(fix -> isBelow(from, fix))
                .findFirst()
                .map(fix -> ", though " + fix + " has the fix")
                .orElse("");
        downgrades.add("%s goes back from %s to %s%s".formatted(rule.name(), from, to, way));
    }

    private boolean isBelow(String one, String other) {
        return rule.ecosystem().compare(one, other) < 0;
    }

    private List<DependencyAudit.Copy> copies(Inventory inventory) {
        return inventory.copies.stream()
                .map(copy -> new DependencyAudit.Copy(
                        copy.file(), copy.place(), copy.version(), rule.isVulnerable(copy.version())))
                .distinct()
                .toList();
    }

    private static Set<String> versions(Collection<Found> copies, Predicate<Found> among) {
        return copies.stream().filter(among).map(Found::version).collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<String> listed(Set<String> lines) {
        return List.copyOf(new ArrayList<>(lines).subList(0, Math.min(lines.size(), MAX_LISTED)));
    }
}
