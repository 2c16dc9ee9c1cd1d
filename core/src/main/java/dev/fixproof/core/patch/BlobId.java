package dev.fixproof.core.patch;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;

/** The name that git gives to a file's content. */
final class BlobId {
    static final String NONE = "0".repeat(40);

    private static final int SHORTEST = 7;

    private BlobId() {}

    static String of(byte[] content) {
        return hash(DigestUtils.getSha1Digest(), content);
    }

    /** Whether an id, which may be shortened or come from a SHA-256 repository, is this content's. */
    static boolean names(String id, byte[] content) {
        String start = id.toLowerCase(Locale.ROOT);
        return start.length() >= SHORTEST
                && (of(content).startsWith(start)
                        || hash(DigestUtils.getSha256Digest(), content).startsWith(start));
    }

    private static String hash(MessageDigest digest, byte[] content) {
        digest.update(Text.bytes("blob " + content.length + "\0"));
        return HexFormat.of().formatHex(digest.digest(content));
    }
}
