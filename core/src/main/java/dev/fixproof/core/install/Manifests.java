package dev.fixproof.core.install;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Picks the files that an install is given. It sees nothing else, so its result can be cached by them: one patch's
 * code never reaches another's run through the cache.
 */
final class Manifests {
    private static final Pattern USUAL = Pattern.compile(String.join(
            "|",
            "package(-lock)?\\.json|npm-shrinkwrap\\.json|\\.npmrc|yarn\\.lock|\\.yarnrc(\\.yml)?|pnpm-.*\\.yaml|.*\\.(tgz|whl|patch)",
            ".*(requirements|constraints).*\\.(txt|in)|pyproject\\.toml|(poetry|uv|pdm)\\.lock|(poetry|uv)\\.toml",
            "Pipfile(\\.lock)?|pip\\.conf|setup\\.(py|cfg)",
            "pom\\.xml|settings\\.xml|mvnw|gradlew|.*\\.gradle(\\.kts)?|gradle\\.(properties|lockfile)",
            "go\\.(mod|sum|work)|go\\.work\\.sum|Cargo\\.(toml|lock)|rust-toolchain(\\.toml)?",
            "Gemfile(\\.lock)?|.*\\.gemspec|composer\\.(json|lock)"));
    private static final Pattern USUAL_FOLDER = Pattern.compile("(^|/)(\\.mvn|\\.yarn|\\.cargo|gradle|requirements)/");
    private static final Pattern CARGO_TARGET = Pattern.compile("(^|/)src/(main|lib)\\.rs$");
    /** Commands that install or build the project itself, and would quietly do less with its manifests alone. */
    private static final Pattern INSTALLS_ITSELF = Pattern.compile(
            String.join(
                    "|",
                    "\\b(pip3?|uv|pipx)\\b[^;&|\\n]*\\s['\"]?(\\.|/app)/?([\\s\\[;&'\"]|$)",
                    "setup\\.py",
                    "\\b(mvnw?|gradlew?|cargo|go)\\s([^;&|\\n]*\\s)?(compile|test|test-compile|package|verify|install|build|tidy|vendor)(\\s|;|$)"));

    private Manifests() {}

    static Tree of(Tree source, Kit.Install install) {
        if (INSTALLS_ITSELF.matcher(install.run()).find()) {
            return source;
        }
        List<Glob> listed = install.files().stream().map(Glob::of).toList();
        Set<String> named = Stream.of(install.run().split("[\\s;&|<>=()'\"]+", -1))
                .map(word -> word.replaceFirst("^(/app/|\\./)", ""))
                .collect(Collectors.toSet());
        Map<RepoPath, TreeFile> given = new HashMap<>();
        source.files().forEach((path, file) -> {
            if (isUsual(path) || named.contains(path.value()) || listed.stream().anyMatch(glob -> glob.matches(path))) {
                given.put(path, file);
            } else if (CARGO_TARGET.matcher(path.value()).find()) {
                // Cargo reads no manifest that lacks a target, but does not look inside one.
                given.put(path, TreeFile.of(""));
            }
        });
        return Tree.of(given);
    }

    private static boolean isUsual(RepoPath path) {
        return !("/" + path.value()).contains("/node_modules/")
                && (USUAL.matcher(path.fileName()).matches()
                        || USUAL_FOLDER.matcher(path.value()).find());
    }
}
