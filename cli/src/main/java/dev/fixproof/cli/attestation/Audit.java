package dev.fixproof.cli.attestation;

import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.core.attestation.Envelope;
import dev.fixproof.core.attestation.Statement;
import dev.fixproof.core.attestation.VerifyingKey;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An attestation held against a key, and against whatever it should be about.
 *
 * @param checks whether each thing that was given fits
 * @param statement null unless the key signed it
 */
record Audit(
        boolean valid,
        String keyId,
        Map<String, Boolean> checks,
        @Nullable Statement statement) {

    static Audit of(
            Envelope envelope, VerifyingKey key, @Nullable Tree source, @Nullable TreeFile patch, @Nullable Tree kit) {
        Statement statement = key.open(envelope).orElse(null);
        Map<String, Boolean> checks = new LinkedHashMap<>(Map.of("signature", statement != null));
        if (statement != null) {
            Proof.Subject attested = statement.predicate().inputs();
            if (source != null) {
                checks.put("source", source.digest().equals(attested.source()));
            }
            if (patch != null) {
                checks.put("patch", patch.sha256().equals(attested.patch()));
            }
            if (source != null && patch != null) {
                String patched = Patches.apply(source, patch.bytes()) instanceof PatchResult.Applied applied
                        ? applied.tree().digest()
                        : null;
                checks.put("patchedTree", Objects.equals(patched, attested.patchedTree()));
            }
            if (kit != null) {
                checks.put("kit", kit.digest().equals(attested.kit()));
            }
        }
        return new Audit(!checks.containsValue(false), key.id(), checks, statement);
    }

    Statement.Predicate claim() {
        return Objects.requireNonNull(statement).predicate();
    }

    List<Line> lines() {
        if (statement == null) {
            return List.of(
                    Line.of(Style.BAD, "NOT GENUINE").add("  It was changed, or not signed by the key " + keyId));
        }
        Statement.Predicate claim = claim();
        List<Line> lines = new ArrayList<>();
        lines.add(
                valid
                        ? Line.of(Style.GOOD, "GENUINE").add("  Signed by the key " + keyId)
                        : Line.of(Style.BAD, "DOES NOT FIT").add("  It is genuine, but about something else."));
        lines.add(Line.of("  attests   %s, by %s, trust %s"
                .formatted(
                        spoken(claim.outcome(), claim.reasons()), Words.of(claim.method()), Words.of(claim.trust()))));
        lines.add(Line.of("  proven    %s by Fixproof %s"
                .formatted(claim.endedAt(), claim.inputs().version())));
        for (String part : List.of("source", "patch", "patchedTree", "kit")) {
            Boolean fits = checks.get(part);
            String result = fits == null ? "not given, so not checked" : fits ? "is the one attested" : "DIFFERS";
            lines.add(Line.of("  %-9s %s".formatted(part.replace("Tree", ""), result)));
        }
        return lines;
    }

    static String spoken(Outcome outcome, List<Reason> reasons) {
        String why = reasons.stream().map(Words::of).collect(Collectors.joining(", ", " (", ")"));
        return Words.of(outcome) + (reasons.isEmpty() ? "" : why);
    }
}
