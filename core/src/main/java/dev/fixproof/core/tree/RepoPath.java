package dev.fixproof.core.tree;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.Locale;
import java.util.Set;

/** A path inside a tree. Checks spelling only: symbolic links are dealt with by {@link Tree}. */
public record RepoPath(String value) implements Comparable<RepoPath> {
    private static final Set<String> REFUSED = Set.of("", ".", "..", ".git");

    public RepoPath {
        for (String segment : value.split("[/\\\\]", -1)) {
            if (REFUSED.contains(segment.toLowerCase(Locale.ROOT)) || segment.indexOf('\0') >= 0) {
                throw new FixproofException(
                        ErrorCode.UNSAFE_PATH,
                        "'%s' must be a plain relative path, such as src/App.java".formatted(value));
            }
        }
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
