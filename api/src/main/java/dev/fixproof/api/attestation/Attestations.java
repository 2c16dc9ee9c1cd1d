package dev.fixproof.api.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.Verifications;
import dev.fixproof.core.attestation.Bundle;
import dev.fixproof.core.attestation.Envelope;
import dev.fixproof.core.attestation.Statement;
import dev.fixproof.core.attestation.VerifyingKey;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Signed statements of what verifications showed. Each is signed when first asked for, and never changes. */
@Service
public class Attestations {
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Verifications verifications;
    private final SigningKeys keys;
    private final Trees trees;

    Attestations(Tenancy tenancy, JdbcClient jdbc, Verifications verifications, SigningKeys keys, Trees trees) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.verifications = verifications;
        this.keys = keys;
        this.trees = trees;
    }

    /** For anyone who may see the verification, its fixer included: it names no check. */
    public Envelope envelope(Caller caller, UUID verificationId) {
        return tenancy.get(caller.tenant(), () -> {
            UUID id = verifications.get(caller, verificationId).id();
            return stored(id).orElseGet(() -> signAndStore(id));
        });
    }

    /** Call it outside a transaction. */
    public Bundle bundle(Caller caller, UUID verificationId) {
        caller.require(Permission.READ_KITS);
        Envelope envelope = envelope(caller, verificationId);
        Verification verification = verifications.get(caller, verificationId);
        Tree kit = trees.load(caller.tenant(), verification.kitDigest());
        return new Bundle(
                KitCopies.removeFrom(trees.load(caller.tenant(), verification.sourceDigest()), KitReader.read(kit)),
                kit,
                TreeFile.of(TreeFile.Kind.REGULAR, verifications.patch(caller, verificationId)),
                envelope,
                VerifyingKey.fromPem(
                        keys.get(caller, envelope.signatures().get(0).keyid()).pem()));
    }

    private Envelope signAndStore(UUID id) {
        Verification whole = verifications.get(Caller.service(Tenancy.current(), "attestation", Role.ENGINEER), id);
        Proof proof = whole.proof();
        Instant endedAt = whole.endedAt();
        if (proof == null || endedAt == null || proof.outcome() == Outcome.ERROR) {
            throw new Problem(
                    ProblemType.CONFLICT,
                    "Only a verification that has ended, and not in an error, has an attestation.");
        }
        Envelope envelope = keys.sign(Statement.of(id.toString(), endedAt, proof));
        Sql.of(
                        "insert into attestations (verification_id, envelope) values (?, ?) on conflict do nothing",
                        id,
                        envelope)
                .on(jdbc)
                .update();
        return stored(id).orElseThrow();
    }

    private Optional<Envelope> stored(UUID id) {
        return Sql.of("select envelope from attestations where verification_id = ?", id)
                .on(jdbc)
                .query(String.class)
                .optional()
                .map(json -> Envelope.read(json.getBytes(UTF_8)));
    }
}
