package dev.fixproof.core.dependency;

import java.util.Locale;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.semver4j.Semver;

/** A kind of package, named as in a package URL, with its own order of versions. */
public enum Ecosystem {
    NPM,
    PYPI,
    MAVEN,
    GOLANG,
    CARGO;

    private static final int MAX_VERSION = 128;

    boolean isVersion(String text) {
        return text.length() <= MAX_VERSION
                && switch (this) {
                    case NPM, GOLANG, CARGO -> Semver.isValid(text);
                    case PYPI -> PythonVersion.parse(text).isPresent();
                    case MAVEN -> text.matches("\\d[\\w.+-]*+");
                };
    }

    /** Both must be versions. */
    int compare(String one, String other) {
        return switch (this) {
            case NPM, GOLANG, CARGO -> new Semver(one).compareTo(new Semver(other));
            case PYPI ->
                PythonVersion.parse(one)
                        .orElseThrow()
                        .compareTo(PythonVersion.parse(other).orElseThrow());
            case MAVEN -> new ComparableVersion(one).compareTo(new ComparableVersion(other));
        };
    }

    /** Package URLs fold letter case for several types, so it is never relied on. */
    String normalise(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return this == PYPI ? lower.replace('_', '-').replace('.', '-') : lower;
    }
}
