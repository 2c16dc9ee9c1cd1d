package dev.fixproof.core.proof;

import java.util.List;
import java.util.Map;

/** Stands in for the proof of an experiment that was never carried out. */
public final class FailedProof {
    private FailedProof() {}

    /** Takes the digests of what was to be proven. */
    public static Proof of(String source, String kit, String patch, Proof.Fault fault) {
        return new Proof(
                Outcome.ERROR,
                List.of(),
                Trust.FAILED,
                fault.message(),
                List.of(),
                new Proof.PatchFacts(null, List.of(), List.of(), List.of()),
                null,
                null,
                new Proof.Subject(Version.CURRENT, source, kit, patch, null, Map.of(), null),
                fault,
                0,
                Proof.Method.REPLAY,
                null);
    }
}
