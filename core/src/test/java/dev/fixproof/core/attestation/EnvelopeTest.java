package dev.fixproof.core.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopeTest {
    private static final Statement STATEMENT = new Statement(
            Statement.TYPE,
            List.of(new Statement.Resource("patch", Map.of("sha256", "ab"))),
            Statement.PREDICATE_TYPE,
            null);

    private final KeyPair pair = newPair();
    private final VerifyingKey key = new VerifyingKey(pair.getPublic());

    @Test
    void opensWithItsOwnKeyAloneHoweverThatWasSaved() {
        byte[] json = sealed(STATEMENT);

        assertThat(VerifyingKey.fromPem("\uFEFF" + key.pem().replace("\n", "\r\n"))
                        .open(Envelope.read(json)))
                .contains(STATEMENT);
        assertThat(new VerifyingKey(newPair().getPublic()).open(Envelope.read(json)))
                .isEmpty();
    }

    @Test
    void anyChangedByteFailsIt() {
        byte[] json = sealed(STATEMENT);
        for (int i = 0; i < json.length; i++) {
            json[i] ^= 1;
            assertThat(opened(json)).as("byte %d", i).isEmpty();
            json[i] ^= 1;
        }
    }

    @Test
    void aStatementOfAnotherKindIsNoProof() {
        assertThat(opened(sealed(new Statement(Statement.TYPE, List.of(), "urn:other", null))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[]", "{\"payloadType\":\"a\",\"payload\":\"b\",\"signatures\":[null]}"})
    void saysWhenAFileIsNoAttestation(String text) {
        assertThatThrownBy(() -> Envelope.read(text.getBytes(UTF_8)))
                .hasMessageStartingWith("This is not an attestation");
    }

    private Optional<Statement> opened(byte[] json) {
        try {
            return key.open(Envelope.read(json));
        } catch (FixproofException unreadable) {
            return Optional.empty();
        }
    }

    private byte[] sealed(Statement statement) {
        return Json.mapper().writeValueAsBytes(Envelope.seal(statement, key.id(), message -> {
            try {
                Signature signer = Signature.getInstance(VerifyingKey.ALGORITHM);
                signer.initSign(pair.getPrivate());
                signer.update(message);
                return signer.sign();
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }));
    }

    private static KeyPair newPair() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
