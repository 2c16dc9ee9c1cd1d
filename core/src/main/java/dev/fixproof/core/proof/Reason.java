package dev.fixproof.core.proof;

/** Why a patch is not {@code verified}. */
public enum Reason {
    PATCH_DOES_NOT_APPLY(true, "The patch does not apply to this source."),
    SUPPRESSION_ADDED(true, "The patch tells a security scanner to look away."),
    TARGET_BROKEN(true, "The patched code does not build, does not start, or dies."),
    ATTACK_SUCCEEDED(true, "An attack still works on the patched code."),
    REGRESSION(true, "The patch changes behaviour that should stay."),
    FLAG_REMOVED(true, "The secret that the attacks look for is gone, so they show nothing."),
    ALERT_STILL_OPEN(true, "The scanner still reports the alert."),
    DEPENDENCY_STILL_VULNERABLE(true, "A copy of the package is still below the fix for its line."),
    DEPENDENCY_DOWNGRADED(true, "The patch moves the package to an older version."),
    LOCKFILE_INCONSISTENT(true, "A manifest and its lockfile disagree, or the package now comes from somewhere else."),

    BASELINE_BROKEN(false, "The unpatched code does not build, does not start, or takes no flag."),
    NOT_REPRODUCED(false, "No attack works on the unpatched code."),
    NO_HELD_OUT_ATTACK(false, "Only reported attacks work on the unpatched code."),
    ATTACK_INCONCLUSIVE(false, "An attack ended without a clear answer on the patched code."),
    FEATURE_UNCHECKED(false, "Nothing checks that the attacked feature still works."),
    DEPENDENCY_UNRESOLVED(false, "The manifests and lockfiles do not say which version of the package is used."),
    NOT_ISOLATED(false, "The engine did not confirm the isolation, so no code was run.");

    private final boolean refutes;
    private final String meaning;

    Reason(boolean refutes, String meaning) {
        this.refutes = refutes;
        this.meaning = meaning;
    }

    /** True if it makes the outcome {@code not-verified}; false if it only leaves the evidence short. */
    public boolean refutes() {
        return refutes;
    }

    /** A fixed sentence that names no check, and so is safe to show a fixer. */
    public String meaning() {
        return meaning;
    }
}
