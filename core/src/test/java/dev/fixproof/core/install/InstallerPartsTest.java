package dev.fixproof.core.install;

import static dev.fixproof.core.kit.Kits.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerPartsTest {
    private static final Tree SOURCE = tree(
            "a/package.json",
            "",
            "node_modules/b/package.json",
            "",
            "deps.sh",
            "",
            "vendor/x",
            "",
            "src/main.rs",
            "code",
            "app.py",
            "");

    @Test
    void anInstallIsGivenTheManifestsAndWhatItNames() {
        Tree given = given("install: {run: sh ./deps.sh, files: vendor/**}");

        assertThat(given.files().keySet())
                .extracting(RepoPath::value)
                .containsExactly("a/package.json", "deps.sh", "src/main.rs", "vendor/x");
        assertThat(given.file("src/main.rs").orElseThrow().text()).isEmpty();
    }

    @Test
    void aProjectThatInstallsItselfIsGivenWhole() {
        assertThat(List.of(
                        "mvn -q test",
                        "go mod tidy",
                        "pip install .",
                        "pip3 install -e '.[test]'",
                        "python3 -m pip install . && true"))
                .allSatisfy(command -> assertThat(given("install: " + command)).isSameAs(SOURCE));
        assertThat(given("install: pip install --target .deps -r ./requirements.txt"))
                .isNotSameAs(SOURCE);
    }

    @Test
    void theCacheDropsTheOldestPastItsCap(@TempDir Path folder) throws IOException {
        InstallCache cache = new InstallCache(folder, 25);
        for (int age = 3; age > 0; age--) {
            Path file = Files.writeString(cache.newFile(), "0123456789");
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(age)));
            cache.keep("age" + age, file);
        }

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("age1.install.tar", "age2.install.tar");
    }

    private static Tree given(String install) {
        return Manifests.of(SOURCE, Kits.read(Kits.WEB + install).install());
    }
}
