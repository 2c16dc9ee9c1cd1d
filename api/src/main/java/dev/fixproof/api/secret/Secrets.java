package dev.fixproof.api.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.problem.Misconfiguration;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Service;

/**
 * Encrypts the secrets that the service must read back, with AES-256-GCM. The key is derived from the master key, the
 * tenant and the purpose, so a value that is copied to another tenant or column does not open there.
 */
@Service
public class Secrets {
    private static final int SHORTEST_MASTER_KEY = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    @ConfigurationProperties("fixproof")
    record Settings(
            @DefaultValue("") String masterKey,
            @DefaultValue List<String> oldMasterKeys) {}

    private final SecureRandom random = new SecureRandom();
    private final List<String> masterKeys = new ArrayList<>();

    Secrets(Settings settings) {
        if (settings.masterKey().strip().length() < SHORTEST_MASTER_KEY) {
            throw new Misconfiguration(
                    "FIXPROOF_MASTER_KEY is missing, or shorter than 32 characters.",
                    "Make one with 'openssl rand -hex 32', and keep it: stored secrets can't be read without it.");
        }
        masterKeys.add(settings.masterKey().strip());
        masterKeys.addAll(settings.oldMasterKeys());
    }

    /** 256 random bits as URL-safe text. */
    public String generate() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32));
    }

    public String seal(UUID tenant, String purpose, String secret) {
        byte[] nonce = randomBytes(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, key(masterKeys.get(0), tenant, purpose), nonce)
                    .doFinal(secret.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String open(UUID tenant, String purpose, String sealed) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        return masterKeys.stream()
                .flatMap(masterKey -> open(key(masterKey, tenant, purpose), bytes).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "A stored secret opens with neither FIXPROOF_MASTER_KEY nor FIXPROOF_OLD_MASTER_KEYS."));
    }

    private static Optional<String> open(SecretKey key, byte[] bytes) {
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, key, Arrays.copyOf(bytes, NONCE_BYTES));
            return Optional.of(new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8));
        } catch (AEADBadTagException anotherKey) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static SecretKey key(String masterKey, UUID tenant, String purpose) {
        return new SecretKeySpec(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, masterKey).hmac(tenant + purpose), "AES");
    }

    private static Cipher cipher(int mode, SecretKey key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
