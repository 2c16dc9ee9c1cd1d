package dev.fixproof.core.attestation;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** The public half of an ECDSA P-256 key. The private half never leaves the service. */
public record VerifyingKey(PublicKey key) {
    public static final String ALGORITHM = "SHA256withECDSA";

    private static final Pattern PEM = Pattern.compile("-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----");

    public static VerifyingKey fromPem(String pem) {
        String refusal = "This is not a public key. Use the PEM file from /api/v1/attestation-key.";
        Matcher block = PEM.matcher(pem);
        if (!block.find()) {
            throw new FixproofException(ErrorCode.INVALID_INPUT, refusal);
        }
        try {
            X509EncodedKeySpec spec =
                    new X509EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1)));
            return new VerifyingKey(KeyFactory.getInstance("EC").generatePublic(spec));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new FixproofException(ErrorCode.INVALID_INPUT, refusal, e);
        }
    }

    /** The SHA-256 of its DER form, in hex. */
    public String id() {
        return DigestUtils.sha256Hex(key.getEncoded());
    }

    public String pem() {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key.getEncoded());
        return "-----BEGIN PUBLIC KEY-----\n" + body + "\n-----END PUBLIC KEY-----\n";
    }

    /** The envelope's statement, if this key signed it. */
    public Optional<Statement> open(Envelope envelope) {
        return envelope.open(id(), this::signed);
    }

    private boolean signed(byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (SignatureException malformed) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
