package dev.fixproof.api.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** The symmetric signatures of the Standard Webhooks specification, for what we send and what we receive. */
public final class StandardWebhooks {
    private static final String PREFIX = "whsec_";
    private static final SecureRandom RANDOM = new SecureRandom();

    private StandardWebhooks() {}

    public static String newSecret() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return PREFIX + Base64.getEncoder().encodeToString(key);
    }

    /** Whether it is {@code whsec_} and a key of 24 to 64 bytes in base64. */
    public static boolean isSecret(String text) {
        try {
            int length = key(text).length;
            return text.startsWith(PREFIX) && length >= 24 && length <= 64;
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    /** One entry of the {@code webhook-signature} header. */
    public static String sign(String secret, String id, long epochSeconds, byte[] body) {
        return signature(secret, id, Long.toString(epochSeconds), body);
    }

    /** Whether any entry of the header is this secret's. The timestamp's age is the caller's to judge. */
    public static boolean matches(String secret, String id, String timestamp, byte[] body, String signatureHeader) {
        byte[] expected = signature(secret, id, timestamp, body).getBytes(UTF_8);
        return Arrays.stream(signatureHeader.split(" ", -1))
                .anyMatch(entry -> MessageDigest.isEqual(expected, entry.getBytes(UTF_8)));
    }

    private static String signature(String secret, String id, String timestamp, byte[] body) {
        Mac mac = HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, key(secret));
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
    }

    private static byte[] key(String secret) {
        return Base64.getDecoder().decode(secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret);
    }
}
