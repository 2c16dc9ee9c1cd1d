package dev.fixproof.core.proof;

import java.util.List;

/**
 * What the manifests and lockfiles say of one package, before and after a patch. It names no check.
 *
 * @param fixed the first fixed version of each release line
 * @param downgrades each move to an older version
 * @param inconsistencies what the patch broke: files that disagree, are gone or cannot be read, or a new origin
 * @param unresolved what keeps the patched version from being known, through no fault of the patch
 * @param installed true if the patched side's packages were really installed, and are counted here
 */
public record DependencyAudit(
        String packageUrl,
        List<String> fixed,
        List<Copy> before,
        List<Copy> after,
        List<String> downgrades,
        List<String> inconsistencies,
        List<String> unresolved,
        boolean installed) {

    /**
     * One copy of the package.
     *
     * @param file the lockfile or manifest that names it
     * @param place where in that file, such as node_modules/a/node_modules/b
     */
    public record Copy(String file, String place, String version, boolean vulnerable) {}

    public boolean baselineVulnerable() {
        return before.stream().anyMatch(Copy::vulnerable);
    }

    public List<Copy> stillVulnerable() {
        return after.stream().filter(Copy::vulnerable).toList();
    }

    /** Only files that can be read, and that agree, show a package to be gone. */
    public boolean removed() {
        return !before.isEmpty() && after.isEmpty() && inconsistencies.isEmpty() && unresolved.isEmpty();
    }
}
