package dev.fixproof.core.dependency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.proof.Proof;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DependencyRuleTest {

    @ParameterizedTest
    @CsvSource({
        "NPM, 1.2.6-alpha 1.2.6-alpha.2 1.2.6-alpha.10 1.2.6 1.2.10 1.10.0",
        "GOLANG, v0.0.0-20200101000000-abcdef123456 v0.0.0-20210101000000-0123456789ab v0.1.0 v2.0.0+incompatible",
        "PYPI, 1.0.dev1 1.0a1.dev1 1.0a1 1.0b2 1.0rc1 1.0 1.0.post1.dev1 1.0-1 1.0.1 1.10 1!0.1",
        "MAVEN, 2.0-beta9 2.0-rc1 2.0-SNAPSHOT 2.0.RELEASE 2.9.10 2.9.10.8 2.10"
    })
    void eachEcosystemHasItsOwnOrder(Ecosystem ecosystem, String ascending) {
        String[] versions = ascending.split(" ", -1);
        for (int i = 1; i < versions.length; i++) {
            assertThat(ecosystem.isVersion(versions[i])).as(versions[i]).isTrue();
            assertThat(ecosystem.compare(versions[i - 1], versions[i]))
                    .as(versions[i])
                    .isNegative();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2.3.1, true",
        "2.3.3, false",
        "2.5, true",
        "2.12.5, false",
        "2.13.0, true",
        "2.17.1-rc1, true",
        "2.18, true",
        "2.17.2, false",
        "3.0, true",
        "3.1, false",
        "3.9, false",
        "4.0, true",
        "5.0, false"
    })
    void aVersionNeedsTheFixOfItsOwnLine(String version, boolean vulnerable) {
        DependencyRule rule =
                DependencyRule.of("pkg:maven/g/a", List.of("2.17.1", "2.3.2", "2.12.4", "3.1", "4.0.1"), "");
        assertThat(rule.isVulnerable(version)).isEqualTo(vulnerable);
    }

    @Property(seed = "1", tries = 300)
    void withOneFixEveryEcosystemAgreesWithTheNumbers(
            @ForAll Ecosystem ecosystem, @ForAll @Size(6) List<@IntRange(max = 12) Integer> n) {
        String fix = n.get(0) + "." + n.get(1) + "." + n.get(2);
        String version = n.get(3) + "." + n.get(4) + "." + n.get(5);
        boolean below = n.get(3) * 400 + n.get(4) * 20 + n.get(5) < n.get(0) * 400 + n.get(1) * 20 + n.get(2);
        assertThat(new DependencyRule("", ecosystem, "a", List.of(fix), "").isVulnerable(version))
                .isEqualTo(below);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "~=1.2.0; true",
                "~=1.1.0; false",
                "^1.0; true",
                "^0.2; false",
                "==1.2.*; true",
                "(>=1,!=1.2.6); false",
                "~1.2; true",
                "<1 || >1.2.5; true",
                "*; true",
                "1.2; false"
            })
    void readsPythonConstraints(String constraint, boolean met) {
        assertThat(PythonVersion.parse("1.2.6").orElseThrow().meets(constraint)).isEqualTo(met);
    }

    @ParameterizedTest
    @CsvSource({
        "pkg:npm/%40acme/lib@1.0.0, @acme/lib",
        "pkg:npm/@acme/lib, @acme/lib",
        "pkg:maven/g.h/A?type=jar, g.h:A"
    })
    void takesTheNameFromAPackageUrl(String url, String name) {
        assertThat(DependencyRule.of(url, List.of("1.0.0"), "").name()).isEqualTo(name);
    }

    @Test
    void aKitKeepsVersionsAsTypedAndNamesTheLineOfAWrongOne() {
        String start = "version: 1\nimage: fixproof/python\ndependency: ";
        Kit kit = Kits.read(start + "{package: 'pkg:pypi/lib', fixed: 1.10, folder: ./api/}");
        assertThat(kit.dependency()).isEqualTo(DependencyRule.of("pkg:pypi/lib", List.of("1.10"), "api/"));
        assertThat(kit.method()).isEqualTo(Proof.Method.LOCKFILE);
        assertThatThrownBy(() -> Kits.read(start + "{package: 'pkg:npm/lib', fixed: [^1.2.6]}"))
                .hasMessageContaining("fixproof.yml:3: '^1.2.6' is not a version");
        assertThatThrownBy(() -> Kits.read(start + "{package: lib, fixed: [1.2.6]}"))
                .hasMessageContaining("not a package URL");
        assertThatThrownBy(() -> Kits.read(start + "{package: 'pkg:gem/lib', fixed: [1]}"))
                .hasMessageContaining("cannot be judged");
    }
}
