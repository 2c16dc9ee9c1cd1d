package dev.fixproof.cli.kit;

import static dev.fixproof.cli.kit.Scaffold.quoted;
import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.util.stream.Collectors.joining;

import dev.fixproof.core.dependency.DependencyRule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the text of a first kit for a vulnerable package, and adds a line to {@code guesses} for what it guessed. */
record DependencyScaffold(Code code, List<String> guesses) {

    /** How a kind of project installs, builds, and shows that it still works. */
    private record Recipe(
            String image, String install, @Nullable String build, String check) {}

    String write(String packageUrl, List<String> fixed) {
        if (fixed.isEmpty()) {
            throw wrongCall(
                    "The finding names no fixed version of %s. To attack the hole instead, add --curl and --cwe."
                            .formatted(packageUrl));
        }
        DependencyRule rule = DependencyRule.of(packageUrl.replaceFirst("(@[^/?#]*)?([?#].*)?$", ""), fixed, "");
        Recipe recipe = recipe(rule);
        guesses.add(
                "image %s and the install '%s', which needs --allow-host".formatted(recipe.image(), recipe.install()));
        guesses.add("the project's own tests show that it still works; make that line fit them");
        List<String> lines = new ArrayList<>(List.of(
                "# Grade this file with: fixproof kit check",
                "version: 1",
                "image: " + recipe.image(),
                "install: " + recipe.install()));
        if (recipe.build() != null) {
            lines.add("build: " + recipe.build());
        }
        lines.add("dependency:");
        lines.add("  package: " + quoted(rule.packageUrl()));
        lines.add("  fixed: %s  # the first fixed version of each release line"
                .formatted(rule.fixed().stream().map(Scaffold::quoted).collect(joining(", ", "[", "]"))));
        lines.add("# What must keep working with the new version.");
        lines.add(recipe.check());
        lines.add("limits: {memory: 1g, pids: 256, seconds: 300}");
        return String.join("\n", lines) + "\n";
    }

    private Recipe recipe(DependencyRule rule) {
        return switch (rule.ecosystem()) {
            case NPM ->
                new Recipe(
                        "fixproof/node",
                        code.ownFiles().contains("package-lock.json")
                                ? "npm ci --ignore-scripts"
                                : "npm install --ignore-scripts",
                        null,
                        code.text("package.json")
                                        .filter(text -> text.matches("(?s).*\"test\"\\s*:\\s*\"(?!echo).*"))
                                        .isPresent()
                                ? succeeds("npm test")
                                : succeeds(quoted("node -e \"require('%s')\""
                                        .formatted(rule.name().replaceAll("[^\\w@/.-]", "")))));
            case PYPI ->
                new Recipe(
                        "fixproof/python",
                        code.ownFiles().contains("requirements.txt")
                                ? "pip install --user -r requirements.txt"
                                : "pip install --user .",
                        null,
                        "tests: {run: python3 -m pytest --junitxml out/tests.xml, report: out/tests.xml}");
            case MAVEN ->
                new Recipe(
                        "fixproof/java",
                        "mvn -B -Dmaven.test.failure.ignore test dependency:list -DoutputFile=dependency-list.txt",
                        null,
                        "tests: {run: mvn -B -o test, report: \"**/surefire-reports/*.xml\"}");
            case GOLANG -> new Recipe("fixproof/go", "go mod download", "go build ./...", succeeds("go test ./..."));
            case CARGO ->
                new Recipe(
                        "fixproof/rust",
                        "cargo fetch --locked",
                        "cargo build --offline",
                        succeeds("cargo test --offline"));
        };
    }

    private static String succeeds(String command) {
        return "benign:\n  - name: it still works\n    run: " + command + "\n    expect: {exit: 0}";
    }
}
