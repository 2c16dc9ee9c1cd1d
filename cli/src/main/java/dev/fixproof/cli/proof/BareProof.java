package dev.fixproof.cli.proof;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A proof without evidence, for when a server withholds it or never answers, so that it prints like any other. */
public final class BareProof {
    private static final Proof.PatchFacts NO_FACTS = new Proof.PatchFacts(null, List.of(), List.of(), List.of());

    private BareProof() {}

    /** The fields of a verification that every role is sent. */
    private record Sent(
            Outcome outcome,
            @Nullable List<Reason> reasons,
            @Nullable Trust trust,
            @Nullable String summary,
            Proof.@Nullable PatchFacts change,
            Proof.@Nullable Fault error,
            long sandboxMillis) {}

    public static Proof error(FixproofException fault) {
        return of(
                new Sent(Outcome.ERROR, null, null, null, null, new Proof.Fault(fault.code(), fault.getMessage()), 0));
    }

    static Proof of(JsonNode verification) {
        return of(Json.mapper().treeToValue(verification, Sent.class));
    }

    private static Proof of(Sent sent) {
        List<Reason> reasons = Objects.requireNonNullElse(sent.reasons(), List.of());
        Proof.PatchFacts change = Objects.requireNonNullElse(sent.change(), NO_FACTS);
        return new Proof(
                sent.outcome(),
                reasons,
                Objects.requireNonNullElse(sent.trust(), Trust.FAILED),
                sent.error() != null ? sent.error().message() : Objects.requireNonNullElse(sent.summary(), ""),
                reasons.stream().map(reason -> explain(reason, change)).toList(),
                change,
                null,
                null,
                new Proof.Subject("", "", "", "", null, Map.of(), null),
                sent.error(),
                sent.sandboxMillis(),
                // Only a lockfile proof is verified with less than full trust.
                sent.outcome() == Outcome.VERIFIED && sent.trust() == Trust.STRUCTURAL
                        ? Proof.Method.LOCKFILE
                        : Proof.Method.REPLAY,
                null);
    }

    private static Proof.Explanation explain(Reason reason, Proof.PatchFacts change) {
        boolean refused = reason == Reason.PATCH_DOES_NOT_APPLY && change.refusal() != null;
        return new Proof.Explanation(reason, refused ? reason.meaning() + " " + change.refusal() : reason.meaning());
    }
}
