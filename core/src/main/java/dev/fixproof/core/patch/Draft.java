package dev.fixproof.core.patch;

import dev.fixproof.core.tree.Layout;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A tree while a patch is applied to it. */
final class Draft {
    private final Tree source;
    private final Ledger ledger;
    private final NavigableMap<RepoPath, TreeFile> files;
    private final Set<RepoPath> touched = new TreeSet<>();
    private Map<RepoPath, Optional<TreeFile>> beforeCommit = new HashMap<>();

    Draft(Tree source, Ledger ledger) {
        this.source = source;
        this.ledger = ledger;
        this.files = new TreeMap<>(source.files());
    }

    static RepoPath path(String name) {
        String relative = name.startsWith("./") ? name.substring(2) : name;
        return RepoPath.parse(relative)
                .orElseThrow(() ->
                        new Refusal("'%.300s' is not a path inside the source, such as src/App.java.".formatted(name)));
    }

    /** Whether two entries, either of which may be missing, are the same file or link. */
    static boolean same(@Nullable TreeFile one, @Nullable TreeFile other) {
        if (one == null || other == null || one.equals(other)) {
            return (one == null) == (other == null);
        }
        if (one.kind() != other.kind() || one.size() != other.size()) {
            return false;
        }
        try (InputStream first = one.content().open();
                InputStream second = other.content().open()) {
            return IOUtils.contentEquals(first, second);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static @Nullable TreeFile fileOrLink(Map<RepoPath, TreeFile> files, RepoPath path) {
        TreeFile file = files.get(path);
        return file == null || file.kind() == Kind.DIRECTORY ? null : file;
    }

    boolean has(String name) {
        return RepoPath.parse(name).map(path -> fileOrLink(files, path)).isPresent();
    }

    boolean hasFolder(String name) {
        return Layout.beneath(files, new RepoPath(name)).isPresent();
    }

    TreeFile existing(RepoPath path) {
        TreeFile file = fileOrLink(files, path);
        if (file == null) {
            throw new Refusal("%s is not a file in the source.".formatted(path));
        }
        return file;
    }

    /** Git copies a file as it was before the commit, even where the same commit changes it first. */
    TreeFile asCommitFoundIt(RepoPath path) {
        return beforeCommit.getOrDefault(path, Optional.empty()).orElseGet(() -> existing(path));
    }

    void beginCommit() {
        beforeCommit = new HashMap<>();
    }

    byte[] read(RepoPath path, TreeFile file) {
        if (file.size() > Ledger.MAX_FILE_BYTES) {
            throw new Refusal(
                    "%s is larger than %d MiB, too large to patch.".formatted(path, Ledger.MAX_FILE_BYTES >> 20));
        }
        ledger.work(file.size());
        return file.bytes();
    }

    void put(RepoPath path, TreeFile file) {
        TreeFile earlier = touched.contains(path) ? files.get(path) : null;
        ledger.wrote(file.size() - (earlier == null ? 0 : earlier.size()));
        remember(path);
        files.put(path, file);
    }

    void remove(RepoPath path) {
        remember(path);
        files.remove(path);
    }

    PatchResult.Applied finish() {
        List<RepoPath> changed = touched.stream()
                .filter(path -> !same(fileOrLink(source.files(), path), fileOrLink(files, path)))
                .toList();
        if (changed.isEmpty()) {
            throw new Refusal("The patch changes nothing.");
        }
        Layout.settle(files).ifPresent(path -> {
            throw new Refusal("%s would be a file or a link, and have files beneath it too.".formatted(path));
        });
        // Any link may be bent by another that came or went, so all are followed, not only the patch's own.
        Set<RepoPath> rewritten = Set.copyOf(changed);
        files.forEach((path, file) -> {
            if (file.kind() == Kind.LINK
                    && Layout.leadsOut(files, path)
                    && (rewritten.contains(path) || !Layout.leadsOut(source.files(), path))) {
                throw new Refusal("The link %s would lead out of the source.".formatted(path));
            }
        });
        return new PatchResult.Applied(Tree.of(files), changed, ledger.repairs());
    }

    private void remember(RepoPath path) {
        touched.add(path);
        beforeCommit.putIfAbsent(path, Optional.ofNullable(fileOrLink(files, path)));
    }
}
