package dev.fixproof.core.dependency;

import static dev.fixproof.core.kit.Kits.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DependenciesTest {
    private static final DependencyRule NPM = Format.NPM_3.rule();
    private static final Tree OLD = Format.NPM_3.project("1.2.0", "0.0.8");
    private static final Tree BUMPED = Format.NPM_3.project("1.2.6", "0.2.4");
    private static final DependencyRule PYPI = Format.UV.rule();

    private static Tree edited(Tree tree, String file, String find, String replace) {
        String text = tree.file(file).orElseThrow().text();
        assertThat(text).contains(find);
        return tree.overlay(tree(file, text.replace(find, replace)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            npm.example.org | elsewhere.example.org | from https://elsewhere.example.org
            lib-1.2.6.tgz | lib-1.2.0.tgz | lib-1.2.0.tgz
            sha512-1.2.6 | sha512-1.2.0 | the checksum of 1.2.0
            "integrity" | "name": "other", "integrity" | the package other
            node_modules/outer/node_modules/lib | node_modules/unused | node_modules/outer in package-lock.json asks
            "integrity" | "version": "1.2.0", "integrity" | cannot be read
            """)
    void aLockfileEditedToLookFixedIsInconsistent(String find, String replace, String because) {
        assertThat(Dependencies.audit(NPM, OLD, edited(BUMPED, "package-lock.json", find, replace))
                        .inconsistencies())
                .anyMatch(text -> text.contains(because));
    }

    @Test
    void aNewRegistryIsNamedWithoutItsPassword() {
        Tree patched = BUMPED.overlay(tree(".npmrc", "registry=https://sam:secret@other.example.org/\n"));
        assertThat(Dependencies.audit(NPM, OLD, patched).inconsistencies())
                .singleElement()
                .asString()
                .endsWith("registry=https://other.example.org/");
    }

    @Test
    void anOverrideMayLiftANestedCopyOutOfItsRange() {
        Tree lifted = edited(BUMPED, "package-lock.json", "{\"lib\": \"0.2.4\"}", "{\"lib\": \"0.0.8\"}");
        Tree overridden = edited(lifted, "package.json", "}}", "}, \"overrides\": {\"outer\": {\"lib\": \"^0.2.4\"}}}");
        assertThat(Dependencies.audit(NPM, OLD, lifted).inconsistencies()).hasSize(1);
        assertThat(Dependencies.audit(NPM, OLD, overridden).inconsistencies()).isEmpty();
    }

    @Test
    void aWorkspaceIsHeldToTheRootsLockfile() {
        Tree patched = edited(BUMPED, "package.json", "}}", "}, \"workspaces\": [\"apps/*\"]}")
                .overlay(tree("apps/web/package.json", "{\"dependencies\": {\"lib\": \"^2\"}}"));
        assertThat(Dependencies.audit(NPM, OLD, patched).inconsistencies())
                .containsExactly("apps/web/package.json asks for lib '^2', but what is locked is 1.2.6");
    }

    @Test
    void aPackageIsRemovedOnlyWhereNothingElseCanBringItIn() {
        Tree none =
                tree("package.json", "{}", "package-lock.json", "{\"lockfileVersion\": 3, \"packages\": {\"\": {}}}");
        assertThat(Dependencies.audit(NPM, OLD, none).removed()).isTrue();

        Tree before = tree("requirements.txt", "lib==1.2.0\nouter==1\n");
        Tree after = tree("requirements.txt", "outer==1\n");
        assertThat(Dependencies.audit(PYPI, before, after).unresolved()).hasSize(1);
        assertThat(Dependencies.audit(PYPI, before, after, Resolved.NOTHING, installed("outer-1"))
                        .removed())
                .isTrue();
        assertThat(Dependencies.audit(PYPI, before, after, Resolved.NOTHING, installed("lib-1.2.0"))
                        .stillVulnerable())
                .hasSize(1);
    }

    @Test
    void aRangeCountsOnlyIfItStartsAboveEveryFixOrIsInstalled() {
        Tree before = tree("requirements.txt", "lib==1.2.0\n");
        Tree open = tree("requirements.txt", "lib>=1.0\n");
        assertThat(Dependencies.audit(PYPI, before, tree("requirements.txt", "lib>=1.2.6,<2\n"))
                        .unresolved())
                .isEmpty();
        assertThat(Dependencies.audit(PYPI, before, open).unresolved()).isNotEmpty();
        DependencyAudit audit = Dependencies.audit(PYPI, before, open, Resolved.NOTHING, installed("lib-1.3"));
        assertThat(audit.unresolved()).isEmpty();
        assertThat(audit.after()).extracting(DependencyAudit.Copy::version).containsExactly("1.3");
    }

    @ParameterizedTest
    @CsvSource({"NPM_3", "CARGO"})
    void aManifestAloneCannotRuleOutNestedCopies(Format format) {
        Tree bare =
                format.project("1.2.6", "0.2.4").filter(path -> !path.value().equals(format.lockfile()));
        assertThat(Dependencies.audit(format.rule(), bare, bare).unresolved()).isNotEmpty();
    }

    @Test
    void whatWasInstalledMustBeWhatIsLocked() {
        Resolved other = new Resolved(tree("node_modules/lib/package.json", "{\"version\": \"1.3.0\"}"));
        assertThat(Dependencies.audit(NPM, OLD, BUMPED, Resolved.NOTHING, other).inconsistencies())
                .hasSize(1);
        assertThat(Dependencies.audit(NPM, OLD, BUMPED, Resolved.NOTHING, new Resolved(BUMPED))
                        .inconsistencies())
                .isEmpty();
    }

    @Test
    void aFaultThatWasThereBeforeIsNotThePatchs() {
        Tree fixtures = tree("test/a/package.json", "{oops", "test/b/package.json", "{\"lib\": oops");
        DependencyAudit audit = Dependencies.audit(NPM, OLD.overlay(fixtures), BUMPED.overlay(fixtures));
        assertThat(audit.inconsistencies()).isEmpty();
        assertThat(audit.unresolved()).singleElement().asString().startsWith("test/b/package.json cannot be read");
    }

    @Test
    void aFolderKeepsOtherProjectsOut() {
        Tree both = tree("api/requirements.txt", "lib==1.2.6\n", "old/requirements.txt", "lib==1.0\n");
        DependencyRule rule = DependencyRule.of("pkg:pypi/lib", List.of("1.2.6"), "api/");
        assertThat(Dependencies.audit(rule, both, both).after())
                .extracting(DependencyAudit.Copy::file)
                .containsExactly("api/requirements.txt");
    }

    @Test
    void aMavenProfileCannotHoldAnOldVersionBack() {
        Tree patched = edited(
                Format.MAVEN.project("1.2.6", "0.2.4"),
                "app/pom.xml",
                "</project>",
                "<profiles><profile><properties><lib.version>1.2.0</lib.version></properties></profile></profiles></project>");
        assertThat(Dependencies.audit(Format.MAVEN.rule(), Format.MAVEN.project("1.2.0", "0.0.8"), patched)
                        .stillVulnerable())
                .extracting(DependencyAudit.Copy::file)
                .containsExactly("app/pom.xml");
    }

    private static Resolved installed(String distribution) {
        return new Resolved(tree(".venv/site-packages/" + distribution + ".dist-info/METADATA", ""));
    }
}
