package dev.fixproof.core.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;

/** A statement and its signatures, as a DSSE envelope. The keys are the caller's. */
public record Envelope(String payloadType, String payload, List<Signature> signatures) {
    public static final int MAX_BYTES = 1 << 20;

    private static final String IN_TOTO = "application/vnd.in-toto+json";

    /** The id is a hint for finding the key, and is not signed. */
    public record Signature(String keyid, String sig) {}

    public static Envelope seal(Statement statement, String keyId, UnaryOperator<byte[]> signer) {
        byte[] body = Json.mapper().writeValueAsBytes(statement);
        Signature signature = new Signature(keyId, encode(signer.apply(signedBytes(body))));
        return new Envelope(IN_TOTO, encode(body), List.of(signature));
    }

    public static Envelope read(byte[] json) {
        if (json.length > MAX_BYTES) {
            throw new FixproofException(ErrorCode.TOO_LARGE, "An attestation is at most 1 MiB, so this is none.");
        }
        try {
            return Optional.<Envelope>ofNullable(Json.mapper()
                            .readerFor(Envelope.class)
                            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                            .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                            .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                            .readValue(json))
                    .filter(envelope -> !envelope.signatures().contains(null))
                    .orElseThrow(Envelope::unreadable);
        } catch (JacksonException e) {
            throw unreadable();
        }
    }

    /**
     * The statement, if this key signed it. Nothing in the payload is parsed before that is known.
     *
     * @param verifier takes the signed bytes and a signature
     */
    public Optional<Statement> open(String keyId, BiPredicate<byte[], byte[]> verifier) {
        return decode(payload)
                .filter(body -> payloadType.equals(IN_TOTO))
                .filter(body -> signatures.stream()
                        .filter(signature -> signature.keyid().equals(keyId))
                        .flatMap(signature -> decode(signature.sig()).stream())
                        .anyMatch(signature -> verifier.test(signedBytes(body), signature)))
                .flatMap(Envelope::statement);
    }

    private static Optional<Statement> statement(byte[] body) {
        try {
            return Optional.of(Json.mapper().readValue(body, Statement.class))
                    .filter(statement -> Statement.TYPE.equals(statement.type())
                            && Statement.PREDICATE_TYPE.equals(statement.predicateType()));
        } catch (JacksonException anotherKind) {
            return Optional.empty();
        }
    }

    /** DSSE's pre-authentication encoding. */
    private static byte[] signedBytes(byte[] body) {
        byte[] head = ("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + body.length + " ").getBytes(UTF_8);
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** A decoder ignores the spare bits of the last character, which would let a changed byte pass. */
    private static Optional<byte[]> decode(String text) {
        try {
            return Optional.of(Base64.getDecoder().decode(text))
                    .filter(bytes -> encode(bytes).equals(text));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private static FixproofException unreadable() {
        return new FixproofException(
                ErrorCode.INVALID_INPUT,
                "This is not an attestation: a JSON envelope with payloadType, payload and signatures.");
    }
}
