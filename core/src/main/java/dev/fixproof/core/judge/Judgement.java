package dev.fixproof.core.judge;

import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof.Explanation;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the judge decided.
 *
 * @param evidence null if no code was run
 */
public record Judgement(
        Outcome outcome,
        Trust trust,
        String summary,
        List<Explanation> explanations,
        @Nullable Evidence evidence) {

    public List<Reason> reasons() {
        return explanations.stream().map(Explanation::reason).toList();
    }
}
