package dev.fixproof.api.person;

import dev.fixproof.api.problem.Problem;
import java.text.Normalizer;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** Hashes and checks passwords. Both are slow by design, so neither belongs in a transaction. */
final class Passwords {
    private static final int SHORTEST = 12;
    private static final int LONGEST = 1000;
    private static final int COST = 11;

    private Passwords() {}

    static String hash(String password) {
        int length = password.codePointCount(0, password.length());
        if (length < SHORTEST || length > LONGEST) {
            throw Problem.invalid("A password has %d to %d characters. A few unrelated words make a good one."
                    .formatted(SHORTEST, LONGEST));
        }
        return BCrypt.hashpw(condensed(password), BCrypt.gensalt(COST));
    }

    /** Takes as long with no hash as with one, so that the time does not tell who has an account. */
    static boolean matches(String password, @Nullable String hash) {
        return BCrypt.checkpw(condensed(password), hash == null ? BCrypt.gensalt(COST) : hash) && hash != null;
    }

    /** Bcrypt reads only 72 bytes, and keyboards differ in how they spell an accent. */
    private static String condensed(String password) {
        return DigestUtils.sha256Hex("fixproof " + Normalizer.normalize(password, Normalizer.Form.NFKC));
    }
}
