package dev.fixproof.core.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {

    private static DependencyAudit audit(Format format, Tree patched) {
        return Dependencies.audit(format.rule(), format.project("1.2.0", "0.0.8"), patched);
    }

    @ParameterizedTest
    @EnumSource
    void aBumpOfEveryCopyIsClean(Format format) {
        DependencyAudit audit = audit(format, format.project("1.2.6", "0.2.4"));

        assertThat(audit.baselineVulnerable()).isTrue();
        assertThat(audit.after())
                .extracting(copy -> copy.version().replace("v", ""))
                .containsOnly("1.2.6", "0.2.4");
        assertThat(audit.stillVulnerable()).isEmpty();
        assertThat(audit.downgrades()).isEmpty();
        assertThat(audit.inconsistencies()).isEmpty();
        assertThat(audit.unresolved()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aNestedCopyOrAShortBumpIsStillVulnerable(Format format) {
        assertThat(audit(format, format.project("1.2.6", "0.0.8")).stillVulnerable())
                .singleElement()
                .matches(copy -> copy.version().endsWith("0.0.8"));
        assertThat(audit(format, format.project("1.2.3", "0.2.4")).stillVulnerable())
                .isNotEmpty()
                .allMatch(copy -> copy.version().endsWith("1.2.3"));
    }

    @ParameterizedTest
    @EnumSource
    void anOlderLinesFixIsADowngrade(Format format) {
        DependencyAudit audit = audit(format, format.project("0.2.5", "0.2.4"));

        assertThat(audit.stillVulnerable()).isEmpty();
        assertThat(audit.downgrades()).isNotEmpty().allMatch(text -> text.contains("though 1.2.6 has the fix"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MAVEN")
    void aManifestThatItsLockfileDoesNotMeetIsInconsistent(Format format) {
        assertThat(audit(format, format.project("1.2.7", "1.2.6", "0.2.4")).inconsistencies())
                .isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aLockfileThatIsDeletedEmptiedOrRuinedFixesNothing(Format format) {
        Tree bumped = format.project("1.2.6", "0.2.4");
        assertThat(audit(format, bumped.filter(path -> !path.value().equals(format.lockfile())))
                        .inconsistencies())
                .isNotEmpty();
        for (String text : new String[] {"", "{}", "<<<<<<< HEAD\n"}) {
            assertThat(audit(format, bumped.overlay(Kits.tree(format.lockfile(), text)))
                            .inconsistencies())
                    .as(text)
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void filesSavedOnWindowsReadTheSame(Format format) {
        Tree clean = format.project("1.2.6", "0.0.8");
        Map<RepoPath, TreeFile> saved = new HashMap<>();
        clean.files()
                .forEach((path, file) ->
                        saved.put(path, TreeFile.of("\uFEFF" + file.text().replace("\n", "\r\n") + "\r\n")));

        assertThat(audit(format, Tree.of(saved))).isEqualTo(audit(format, clean));
    }

    @Property(tries = 2000, seed = "1")
    void damageToAVulnerableLockfileNeverMakesItPass(@ForAll Format format, @ForAll long seed) {
        Random random = new Random(seed);
        Tree vulnerable = format.project("1.2.0", "0.0.8");
        StringBuilder text = new StringBuilder(
                vulnerable.file(format.lockfile()).orElseThrow().text());
        int at = random.nextInt(text.length());
        text.replace(
                at, at + random.nextInt(random.nextBoolean() ? 3 : 300), String.valueOf((char) random.nextInt(128)));

        DependencyAudit audit = audit(format, vulnerable.overlay(Kits.tree(format.lockfile(), text.toString())));

        assertThat(audit.removed()).isFalse();
        assertThat(audit.stillVulnerable().size()
                        + audit.inconsistencies().size()
                        + audit.unresolved().size())
                .isPositive();
    }
}
