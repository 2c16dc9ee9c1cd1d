package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.json.Words;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** An immutable folder of files: a source, a patched source or a kit. No entry lies beneath a file or a link. */
public final class Tree {
    public static final Tree EMPTY = new Tree(new TreeMap<>());

    private static final long PAGE = 4096;
    private static final long WORTH_THREADS = 8L << 20;

    private final NavigableMap<RepoPath, TreeFile> files;
    private volatile @Nullable String digest;

    private Tree(NavigableMap<RepoPath, TreeFile> files) {
        this.files = Collections.unmodifiableNavigableMap(files);
    }

    public static Tree of(Map<RepoPath, TreeFile> files) {
        return new Tree(new TreeMap<>(files));
    }

    public NavigableMap<RepoPath, TreeFile> files() {
        return files;
    }

    public Optional<TreeFile> file(String path) {
        return Optional.ofNullable(files.get(new RepoPath(path)));
    }

    public Tree filter(Predicate<RepoPath> keep) {
        TreeMap<RepoPath, TreeFile> kept = new TreeMap<>(files);
        kept.keySet().removeIf(keep.negate());
        return new Tree(kept);
    }

    /** What lies beneath a folder, with paths relative to it. */
    public Tree subtree(String folder) {
        String prefix = folder + "/";
        TreeMap<RepoPath, TreeFile> beneath = new TreeMap<>();
        files.forEach((path, file) -> {
            if (path.value().startsWith(prefix)) {
                beneath.put(new RepoPath(path.value().substring(prefix.length())), file);
            }
        });
        return new Tree(beneath);
    }

    /** This tree with another laid over it. Whatever stands in the way of an upper entry goes, a link included. */
    public Tree overlay(Tree upper) {
        if (upper.files.isEmpty()) {
            return this;
        }
        TreeMap<RepoPath, TreeFile> merged = new TreeMap<>(files);
        upper.files.forEach((path, file) -> {
            String value = path.value();
            for (int slash = value.indexOf('/'); slash >= 0; slash = value.indexOf('/', slash + 1)) {
                merged.remove(new RepoPath(value.substring(0, slash)));
            }
            if (file.kind() != TreeFile.Kind.DIRECTORY) {
                // '0' follows '/', so this range holds everything beneath the path.
                merged.subMap(path, new RepoPath(value + "0")).keySet().removeIf(other -> other.value()
                        .startsWith(value + "/"));
            }
            merged.put(path, file);
        });
        return new Tree(merged);
    }

    /** The room that it takes in a tmpfs. */
    public long bytesOnDisk() {
        return files.values().stream()
                .mapToLong(file -> (file.size() / PAGE + 1) * PAGE)
                .sum();
    }

    /** SHA-256 in hex over each file's and link's kind, content digest and path, in path order. */
    public String digest() {
        String known = digest;
        if (known == null) {
            digest = known = computeDigest();
        }
        return known;
    }

    private String computeDigest() {
        if (bytesOnDisk() > WORTH_THREADS) {
            files.values().parallelStream().forEach(TreeFile::sha256);
        }
        MessageDigest sha = DigestUtils.getSha256Digest();
        files.forEach((path, file) -> {
            if (file.kind() != TreeFile.Kind.DIRECTORY) {
                sha.update((Words.of(file.kind()) + " " + file.sha256() + " " + path + "\0").getBytes(UTF_8));
            }
        });
        return HexFormat.of().formatHex(sha.digest());
    }
}
