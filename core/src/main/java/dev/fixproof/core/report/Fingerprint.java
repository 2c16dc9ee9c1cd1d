package dev.fixproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides when two reports speak of the same finding: by tool, rule, path and content, never by line number. */
final class Fingerprint {
    private static final Pattern QUERY_VALUE = Pattern.compile("=[^&]*");

    private Fingerprint() {}

    /** Text that may quote a secret is left out, since a short password can be guessed from its hash. */
    static String of(Draft draft, boolean withholdText) {
        String place = draft.stablePath != null ? draft.stablePath : draft.path;
        if (place != null && place.indexOf('?') >= 0) {
            // The values of a query are the scanner's payloads, which are new on each scan.
            place = withholdText
                    ? Secrets.withoutQuery(place)
                    : QUERY_VALUE.matcher(place).replaceAll("");
        }
        return hash(
                draft.scan.tool().toLowerCase(Locale.ROOT),
                draft.scan.category(),
                draft.rule,
                place,
                withholdText ? null : content(draft));
    }

    private static @Nullable String content(Draft draft) {
        if (draft.dependency != null) {
            // Not the version: an upgrade that is still vulnerable leaves the same finding.
            return draft.dependency.name();
        } else if (draft.toolFingerprint != null) {
            return draft.toolFingerprint;
        } else if (draft.request != null) {
            return draft.request.method() + " " + draft.request.parameter();
        } else if (draft.snippet != null) {
            return without(draft.snippet, Character::isWhitespace);
        }
        // Messages often quote line numbers.
        return draft.message == null ? null : without(draft.message, c -> Character.isDigit(c) || c <= ' ');
    }

    private static String without(String written, IntPredicate unwanted) {
        String text = Normalizer.normalize(written, Normalizer.Form.NFKC);
        StringBuilder kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (!unwanted.test(text.charAt(i))) {
                kept.append(text.charAt(i));
            }
        }
        return kept.toString();
    }

    static String hash(@Nullable String... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (String part : parts) {
                digest.update(part == null ? new byte[0] : part.getBytes(UTF_8));
                digest.update((byte) 0);
            }
            return HexFormat.of().formatHex(digest.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
