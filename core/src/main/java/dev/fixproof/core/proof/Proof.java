package dev.fixproof.core.proof;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.sandbox.Isolation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result for one patch, with its evidence. It holds held-out checks throughout: a fixer may see only the outcome,
 * the reasons, the trust, {@link PatchFacts} and the patched side's build log.
 *
 * @param summary the outcome and why, in one sentence
 * @param evidence null if no code was run
 * @param error set when, and only when, the outcome is {@code error}
 * @param dependency null unless the kit names a package and the patch applies
 */
public record Proof(
        Outcome outcome,
        List<Reason> reasons,
        Trust trust,
        String summary,
        List<Explanation> explanations,
        PatchFacts change,
        @Nullable Evidence evidence,
        @Nullable Isolation isolation,
        Subject subject,
        @Nullable Fault error,
        long sandboxMillis,
        Method method,
        @Nullable DependencyAudit dependency) {

    /** What shows the hole to be closed: attacks that stopped working, or only a package's version. */
    public enum Method {
        REPLAY,
        LOCKFILE
    }

    /** One reason, told for this patch. */
    public record Explanation(Reason reason, String text) {}

    /**
     * What reading and applying the patch showed.
     *
     * @param refusal why it does not apply
     * @param repairs what was wrong with its form, and was put right
     * @param suppressions each scanner marker that it adds, with its place
     */
    public record PatchFacts(
            @Nullable String refusal, List<String> files, List<String> repairs, List<String> suppressions) {}

    /**
     * What was proven, as SHA-256 digests in hex.
     *
     * @param version of the Fixproof that ran it
     * @param images the id of each image, by its name in the kit
     * @param kitDraftedBy the model that drafted some of the kit's checks
     */
    public record Subject(
            String version,
            String source,
            String kit,
            String patch,
            @Nullable String patchedTree,
            Map<String, String> images,
            @Nullable String kitDraftedBy) {}

    /** A failure of our own plumbing. */
    public record Fault(ErrorCode cause, String message) {}
}
