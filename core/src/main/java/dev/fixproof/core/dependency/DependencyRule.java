package dev.fixproof.core.dependency;

import com.github.packageurl.MalformedPackageURLException;
import com.github.packageurl.PackageURL;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.tree.RepoPath;
import java.util.List;

/**
 * A vulnerable package, and the versions that fix it.
 *
 * @param name as its ecosystem spells it: {@code @scope/name}, {@code group:artifact} or a module's path
 * @param fixed in ascending order
 * @param folder only files beneath it count; empty for the whole source
 */
public record DependencyRule(String packageUrl, Ecosystem ecosystem, String name, List<String> fixed, String folder) {
    private static final int MAX_FIXES = 100;

    /** A version or qualifiers in the package URL are ignored. */
    public static DependencyRule of(String packageUrl, List<String> fixed, String folder) {
        PackageURL url = parse(packageUrl.strip());
        Ecosystem ecosystem = Words.parse(Ecosystem.class, url.getType())
                .orElseThrow(() ->
                        invalid("'%s' packages cannot be judged. The types are npm, pypi, maven, golang and cargo."
                                .formatted(url.getType())));
        if (fixed.isEmpty() || fixed.size() > MAX_FIXES) {
            throw invalid("'fixed' needs 1 to %d versions, the first fixed one of each line.".formatted(MAX_FIXES));
        }
        for (String version : fixed) {
            if (!ecosystem.isVersion(version)) {
                throw invalid("'%.100s' is not a version in %s. Give one such as 1.2.6, and no range."
                        .formatted(version, url.getType()));
            }
        }
        String separator = ecosystem == Ecosystem.MAVEN ? ":" : "/";
        String name = (url.getNamespace() == null ? "" : url.getNamespace() + separator) + url.getName();
        return new DependencyRule(
                packageUrl.strip(),
                ecosystem,
                name,
                fixed.stream().sorted(ecosystem::compare).toList(),
                folder);
    }

    private static PackageURL parse(String packageUrl) {
        try {
            // The specification wants a scope's @ encoded, which people rarely do.
            return new PackageURL(packageUrl.replace("/@", "/%40"));
        } catch (MalformedPackageURLException | RuntimeException e) {
            throw invalid("'%.200s' is not a package URL, such as pkg:npm/minimist or pkg:maven/GROUP/ARTIFACT."
                    .formatted(packageUrl));
        }
    }

    private static FixproofException invalid(String message) {
        return new FixproofException(ErrorCode.INVALID_INPUT, message);
    }

    /** Whether a version is below the fix for its line. A line between two fixes has no fix of its own. */
    public boolean isVulnerable(String version) {
        int next = 0;
        while (next < fixed.size() && ecosystem.compare(fixed.get(next), version) <= 0) {
            next++;
        }
        if (next == 0 || next == fixed.size()) {
            return next == 0;
        }
        String fix = fixed.get(next - 1);
        List<String> line = release(fix);
        List<String> nextLine = release(fixed.get(next));
        // A major version is one line, unless it is 0 or another fix shares it.
        boolean shared = line.get(0).equals(nextLine.get(0))
                || (next > 1 && line.get(0).equals(release(fixed.get(next - 2)).get(0)));
        int depth = shared || line.get(0).equals("0") ? 2 : 1;
        boolean onLine = release(version).subList(0, depth).equals(line.subList(0, depth));
        return ecosystem.compare(fix, version) != 0 && (!onLine || line.equals(nextLine));
    }

    /** Python installs into a hidden folder at the top, whichever folder asks for the package. */
    boolean covers(RepoPath path) {
        return path.value().startsWith(folder) || (path.value().startsWith(".") && PythonReader.isInstalled(path));
    }

    boolean names(String other) {
        return ecosystem.normalise(other).equals(ecosystem.normalise(name));
    }

    private static List<String> release(String version) {
        return List.of((version.replaceFirst("^v", "") + ".0").split("\\D", -1)).subList(0, 2);
    }
}
