package dev.fixproof.core.attestation;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import dev.fixproof.core.sandbox.Isolation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An in-toto statement about one proof. It is built from an allow-list, and names no check. */
public record Statement(
        @JsonProperty("_type") String type, List<Resource> subject, String predicateType, Predicate predicate) {

    public static final String TYPE = "https://in-toto.io/Statement/v1";
    public static final String PREDICATE_TYPE = "urn:fixproof:proof:v1";

    /** Something named by its digest. */
    public record Resource(String name, Map<String, String> digest) {}

    /**
     * What was proven, on what, and by what.
     *
     * @param isolation whether each part was confirmed; empty if no cell was opened
     */
    public record Predicate(
            String verification,
            String endedAt,
            Outcome outcome,
            List<Reason> reasons,
            Trust trust,
            Proof.Method method,
            Proof.Subject inputs,
            @Nullable String engine,
            Map<String, Boolean> isolation) {}

    public static Statement of(String verification, Instant endedAt, Proof proof) {
        Proof.Subject inputs = proof.subject();
        List<Resource> subject = new ArrayList<>(List.of(new Resource("patch", Map.of("sha256", inputs.patch()))));
        if (inputs.patchedTree() != null) {
            subject.add(new Resource("patched-tree", Map.of("sha256", inputs.patchedTree())));
        }
        Isolation isolation = proof.isolation();
        Map<String, Boolean> parts = new LinkedHashMap<>();
        if (isolation != null) {
            isolation.parts().forEach(part -> parts.merge(part.name(), part.confirmed(), Boolean::logicalAnd));
        }
        Predicate predicate = new Predicate(
                verification,
                endedAt.toString(),
                proof.outcome(),
                proof.reasons(),
                proof.trust(),
                proof.method(),
                inputs,
                isolation == null ? null : isolation.engine(),
                parts);
        return new Statement(TYPE, subject, PREDICATE_TYPE, predicate);
    }
}
