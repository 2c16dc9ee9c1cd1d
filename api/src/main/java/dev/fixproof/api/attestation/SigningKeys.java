package dev.fixproof.api.attestation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.core.attestation.Envelope;
import dev.fixproof.core.attestation.Statement;
import dev.fixproof.core.attestation.VerifyingKey;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Each tenant's own ECDSA P-256 keys. The first is made when it is first needed. */
@Service
public class SigningKeys {
    private static final RowMapper<Key> ROWS = Rows.of(Key.class);
    private static final String PURPOSE = "attestation-key";
    private static final String SELECT = "select id, seq, pem, created_at from attestation_keys where true";

    /** The public half of a key. Its id is the SHA-256 of its DER form. */
    public record Key(String id, @JsonIgnore long seq, String pem, Instant createdAt) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final AuditLog audit;

    SigningKeys(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.audit = audit;
    }

    /** The key of that id or, with none, the one that signs now. */
    public Key get(Caller caller, @Nullable String id) {
        caller.require(Permission.IDENTIFY);
        return tenancy.get(
                caller.tenant(),
                () -> id == null || id.isBlank()
                        ? current()
                        : newest(id).orElseThrow(() -> Problem.notFound("attestation key", id)));
    }

    public Page<Key> list(Caller caller, Paging paging) {
        caller.require(Permission.IDENTIFY);
        return tenancy.get(caller.tenant(), () -> {
            current();
            return Sql.of(SELECT).newestFirst(jdbc, ROWS, paging, "seq", Key::seq);
        });
    }

    public Key rotate(Caller caller) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), () -> {
            Key key = create();
            audit.record(caller, "attestation-key.rotated", key.id(), null);
            return key;
        });
    }

    /** Needs a transaction. */
    Envelope sign(Statement statement) {
        String id = current().id();
        String sealed = Sql.of("select sealed_private_key from attestation_keys where id = ?", id)
                .on(jdbc)
                .query(String.class)
                .single();
        byte[] privateKey = Base64.getDecoder().decode(secrets.open(Tenancy.current(), PURPOSE, sealed));
        return Envelope.seal(statement, id, message -> {
            try {
                Signature signer = Signature.getInstance(VerifyingKey.ALGORITHM);
                signer.initSign(KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(privateKey)));
                signer.update(message);
                return signer.sign();
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private Key current() {
        return newest(null).orElseGet(() -> {
            // Two first requests at once must not be given different keys.
            tenancy.lock(PURPOSE);
            return newest(null).orElseGet(this::create);
        });
    }

    private Optional<Key> newest(@Nullable String id) {
        return Sql.of(SELECT)
                .andIfGiven("id = ?", id)
                .then("order by seq desc limit 1")
                .on(jdbc)
                .query(ROWS)
                .optional();
    }

    private Key create() {
        KeyPair pair;
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        VerifyingKey key = new VerifyingKey(pair.getPublic());
        String sealed = secrets.seal(
                Tenancy.current(),
                PURPOSE,
                Base64.getEncoder().encodeToString(pair.getPrivate().getEncoded()));
        return Sql.of(
                        "insert into attestation_keys (id, pem, sealed_private_key) values (?, ?, ?) returning id, seq, pem, created_at",
                        key.id(),
                        key.pem(),
                        sealed)
                .on(jdbc)
                .query(ROWS)
                .single();
    }
}
