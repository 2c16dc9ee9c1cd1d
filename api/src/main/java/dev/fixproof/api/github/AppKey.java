package dev.fixproof.api.github;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.json.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A GitHub App's private key, which signs the short-lived JWT that is traded for an installation's token. */
final class AppKey {
    private static final Pattern PEM = Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([^-]+)-----END");

    /** PKCS #8's version 0 and the identifier of RSA. */
    private static final byte[] RSA_HEADER = HexFormat.of().parseHex("020100300d06092a864886f70d0101010500");

    private final PrivateKey key;

    /** Takes the PKCS #1 file that GitHub hands out, or PKCS #8. */
    AppKey(String pem) {
        Matcher parts = PEM.matcher(pem.replace("\\n", "\n"));
        try {
            byte[] der = parts.find() ? Base64.getMimeDecoder().decode(parts.group(2)) : new byte[0];
            key = KeyFactory.getInstance("RSA")
                    .generatePrivate(new PKCS8EncodedKeySpec(pem.contains("BEGIN RSA") ? wrapped(der) : der));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw Problem.invalid("'privateKey' must be the app's whole .pem file, with no passphrase.");
        }
    }

    static void check(String pem) {
        requireNonNull(new AppKey(pem).key);
    }

    /** The JDK reads only PKCS #8, which is PKCS #1 in an envelope. */
    private static byte[] wrapped(byte[] pkcs1) {
        int content = RSA_HEADER.length + 4 + pkcs1.length;
        return ByteBuffer.allocate(4 + content)
                .putShort((short) 0x3082)
                .putShort((short) content)
                .put(RSA_HEADER)
                .putShort((short) 0x0482)
                .putShort((short) pkcs1.length)
                .put(pkcs1)
                .array();
    }

    /** Dated a minute back, for clocks that differ, and good for less than the ten minutes that GitHub allows. */
    String jwt(String appId) {
        long now = Instant.now().getEpochSecond();
        String signed = part(Map.of("alg", "RS256", "typ", "JWT")) + "."
                + part(Map.of("iss", appId, "iat", now - 60, "exp", now + 480));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(key);
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String part(Map<String, ?> claims) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Json.mapper().writeValueAsBytes(claims));
    }
}
