package dev.fixproof.core.judge;

import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Proof.Explanation;
import dev.fixproof.core.proof.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The reasons that manifests and lockfiles can give. Like a suppression, they hold whatever the experiment showed. */
record DependencyRules(DependencyAudit audit) {

    /** {@code alone} says that the kit has no attack, so that a vulnerable copy is all that shows the hole. */
    List<Explanation> explain(boolean alone) {
        List<Explanation> found = new ArrayList<>();
        add(
                found,
                Reason.DEPENDENCY_STILL_VULNERABLE,
                audit.stillVulnerable(),
                copy -> "%s still has %s at %s, and the fix is in %s"
                        .formatted(copy.file(), copy.place(), copy.version(), String.join(" or ", audit.fixed())));
        add(found, Reason.DEPENDENCY_DOWNGRADED, audit.downgrades(), text -> "The patch is a downgrade: " + text);
        add(
                found,
                Reason.LOCKFILE_INCONSISTENT,
                audit.inconsistencies(),
                text -> "The lockfile cannot be trusted: " + text);
        add(
                found,
                Reason.DEPENDENCY_UNRESOLVED,
                audit.unresolved(),
                text -> "The version in use is not known: " + text);
        if (alone && !audit.baselineVulnerable()) {
            found.add(notReproduced());
        }
        return found;
    }

    Explanation notReproduced() {
        return new Explanation(
                Reason.NOT_REPRODUCED,
                "No manifest or lockfile of the unpatched code shows a vulnerable copy of %s."
                        .formatted(audit.packageUrl()));
    }

    String change() {
        return audit.removed()
                ? "%s is removed".formatted(audit.packageUrl())
                : "%s went from %s to %s"
                        .formatted(audit.packageUrl(), versions(audit.before()), versions(audit.after()));
    }

    private static String versions(List<DependencyAudit.Copy> copies) {
        Set<String> versions =
                copies.stream().map(DependencyAudit.Copy::version).collect(Collectors.toSet());
        return versions.stream().sorted().limit(5).collect(Collectors.joining(", "));
    }

    private static <T> void add(List<Explanation> found, Reason reason, List<T> findings, Function<T, String> tell) {
        Rules.firstOf(findings, tell, "case").ifPresent(text -> found.add(new Explanation(reason, text)));
    }
}
