package dev.fixproof.core.summary;

import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Trust;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A proof in Markdown, for where the patch's author reads it: a pull request, or a CI job's log. It names what it
 * shows, and takes no check's name, count or answer, nor any sentence that the judge wrote for this proof.
 */
public final class PublicSummary {
    private static final int LONGEST_LIST = 20;

    private PublicSummary() {}

    public static String of(String patch, Proof proof) {
        StringBuilder text = new StringBuilder("### Fixproof: %s\n\n".formatted(Words.of(proof.outcome())));
        text.append(meaning(proof)).append("\n\n");
        proof.reasons().forEach(reason -> text.append("- **%s**: %s\n".formatted(Words.of(reason), reason.meaning())));
        Proof.PatchFacts change = proof.change();
        Proof.Subject subject = proof.subject();
        item(text, "Why it does not apply", Stream.ofNullable(change.refusal()).toList());
        item(text, "Suppressions", change.suppressions());
        item(
                text,
                "Checks drafted by a model",
                Stream.ofNullable(subject.kitDraftedBy()).toList());
        item(text, "Trust", List.of(Words.of(proof.trust())));
        item(text, "Patch", List.of(patch));
        item(text, "Files", change.files());
        item(text, "Source digest", List.of(subject.source()));
        item(text, "Kit digest", List.of(subject.kit()));
        return text.toString();
    }

    private static String meaning(Proof proof) {
        return switch (proof.outcome()) {
            case VERIFIED ->
                proof.trust() == Trust.VERIFIED
                        ? "The attacks that worked before the patch no longer do, and the feature's checks still pass. That is a sample, and no substitute for review."
                        : "The dependency now resolves to a fixed version. No attack was replayed.";
            case NOT_VERIFIED -> "The patch is refuted.";
            case INSUFFICIENT_EVIDENCE -> "Nothing refutes the patch, but the evidence does not prove it.";
            case ERROR ->
                "The proof did not run to its end (%s), which says nothing of the patch."
                        .formatted(
                                proof.error() == null
                                        ? "unknown"
                                        : Words.of(proof.error().cause()));
        };
    }

    private static void item(StringBuilder text, String label, List<String> values) {
        String shown = values.stream()
                .filter(value -> !value.isEmpty())
                .limit(LONGEST_LIST)
                .map(Markdown::code)
                .collect(Collectors.joining(", "));
        if (!shown.isEmpty()) {
            text.append("- %s: %s%s\n"
                    .formatted(
                            label,
                            shown,
                            values.size() > LONGEST_LIST
                                    ? " and %d more".formatted(values.size() - LONGEST_LIST)
                                    : ""));
        }
    }
}
