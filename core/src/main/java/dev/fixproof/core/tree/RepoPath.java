package dev.fixproof.core.tree;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A path inside a tree. Checks spelling only: symbolic links are dealt with by {@link Tree}. */
public record RepoPath(String value) implements Comparable<RepoPath> {
    /** The longest path or link target that is taken from an archive or a patch. */
    public static final int MAX_LENGTH = 4096;

    private static final Set<String> REFUSED = Set.of("", ".", "..", ".git");

    public RepoPath {
        if (!isPlain(value)) {
            throw new FixproofException(
                    ErrorCode.UNSAFE_PATH, "'%s' must be a plain relative path, such as src/App.java".formatted(value));
        }
    }

    /** Empty where the text is no plain relative path, or is too long. */
    public static Optional<RepoPath> parse(String value) {
        return value.length() <= MAX_LENGTH && isPlain(value) ? Optional.of(new RepoPath(value)) : Optional.empty();
    }

    private static boolean isPlain(String value) {
        for (String segment : value.replace('\\', '/').split("/", -1)) {
            if (REFUSED.contains(segment.toLowerCase(Locale.ROOT))) {
                return false;
            }
        }
        return value.indexOf('\0') < 0;
    }

    public String fileName() {
        return value.substring(value.lastIndexOf('/') + 1);
    }

    @Override
    public int compareTo(RepoPath other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
