package dev.fixproof.core.tree;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Gathers an archive's entries into a tree, whatever its format, and checks each as it comes. */
final class Unpacking {
    private static final int APPLE_DOUBLE = 0x00051607;
    private static final long MAX_NAME_BYTES = 48L << 20;

    private final NavigableMap<RepoPath, TreeFile> files = new TreeMap<>();
    private final List<Map.Entry<RepoPath, TreeFile>> repeated = new ArrayList<>();
    private final Spool spool = new Spool();
    private final byte[] buffer = new byte[1 << 16];
    private final Archives.Limits limits;
    private final boolean linksMayLeave;
    private final @Nullable String knownFile;
    private long bytes;
    private long nameBytes;
    private boolean namesItsRoot;

    Unpacking(Archives.Limits limits, boolean linksMayLeave, @Nullable String knownFile) {
        this.limits = limits;
        this.linksMayLeave = linksMayLeave;
        this.knownFile = knownFile;
    }

    void add(String name, Kind kind, InputStream content) throws IOException {
        RepoPath path = pathOf(name);
        int count = content.readNBytes(buffer, 0, buffer.length);
        boolean kept = path != null
                && !(path.fileName().startsWith("._")
                        && count >= Integer.BYTES
                        && ByteBuffer.wrap(buffer).getInt() == APPLE_DOUBLE);
        long start = spool.size();
        for (; count > 0; count = content.readNBytes(buffer, 0, buffer.length)) {
            charge(count);
            if (kept) {
                spool.append(buffer, count);
            }
        }
        if (path != null && kept) {
            long size = spool.size() - start;
            put(path, new TreeFile(kind, size, spool.slice(start, size)));
        }
    }

    /** A hard link becomes a copy, and costs what a copy does. */
    void addCopy(String name, String original) {
        RepoPath path = pathOf(name);
        if (path != null) {
            RepoPath from = pathOf(original);
            TreeFile file = from == null ? null : files.get(from);
            if (file == null || file.kind() == Kind.DIRECTORY) {
                throw invalid("'%s' is a hard link to '%s', which is no file in it".formatted(name, original));
            }
            charge(file.size());
            put(path, file);
        }
    }

    Tree finish() throws IOException {
        spool.seal();
        for (Map.Entry<RepoPath, TreeFile> again : repeated) {
            TreeFile first = files.get(again.getKey());
            if (first == null
                    || first.kind() != again.getValue().kind()
                    || first.size() != again.getValue().size()
                    || !Arrays.equals(digest(first), digest(again.getValue()))) {
                throw invalid("it holds two different entries named '%s'".formatted(again.getKey()));
            }
        }
        Optional<RepoPath> blocked = Layout.settle(files);
        if (blocked.isPresent()) {
            throw new FixproofException(
                    ErrorCode.UNSAFE_PATH,
                    "The archive has entries beneath '%s', which is a file or a link.".formatted(blocked.get()));
        }
        Tree tree = withoutWrapper(Tree.of(files));
        for (RepoPath path : tree.files().keySet()) {
            if (!linksMayLeave && Layout.leadsOut(tree.files(), path)) {
                throw new FixproofException(
                        ErrorCode.UNSAFE_PATH,
                        "The link '%s' leads out of the archive. Leave it out, or put its file there.".formatted(path));
            }
        }
        return tree;
    }

    void discard() {
        spool.discard();
    }

    static FixproofException invalid(String why) {
        return new FixproofException(ErrorCode.INVALID_ARCHIVE, "Cannot read the archive: " + why + ".");
    }

    private static byte[] digest(TreeFile file) throws IOException {
        try (InputStream in = file.content().open()) {
            return DigestUtils.sha256(in);
        }
    }

    private Tree withoutWrapper(Tree tree) {
        if (namesItsRoot || files.isEmpty()) {
            return tree;
        }
        String first = files.firstKey().value();
        String top = first.substring(0, first.indexOf('/') + 1);
        boolean wraps = !top.isEmpty() && files.lastKey().value().startsWith(top);
        if (!wraps) {
            return tree;
        }
        Tree inside = tree.subtree(top.substring(0, top.length() - 1));
        boolean belongs = Optional.ofNullable(knownFile)
                .flatMap(RepoPath::parse)
                .filter(path ->
                        tree.files().containsKey(path) && !inside.files().containsKey(path))
                .isPresent();
        return belongs ? tree : inside;
    }

    private void put(RepoPath path, TreeFile file) {
        if (files.putIfAbsent(path, file) != null) {
            repeated.add(Map.entry(path, file));
        }
        nameBytes += path.value().length();
        if (files.size() + repeated.size() > limits.entries() || nameBytes > MAX_NAME_BYTES) {
            throw limits.tooManyEntries();
        }
    }

    private void charge(long count) {
        bytes += count;
        if (bytes > limits.unpackedBytes()) {
            throw limits.tooLargeUnpacked();
        }
    }

    /** Null for the root, and for what is no part of a source. */
    private @Nullable RepoPath pathOf(String name) {
        List<String> names = Arrays.stream(name.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        // Python's tarfile names the root "/" when it is told to give it no name.
        if ((name.startsWith("/") && !names.isEmpty())
                || names.contains("..")
                || name.matches("(?s)[A-Za-z]:[/\\\\].*")) {
            throw new FixproofException(
                    ErrorCode.UNSAFE_PATH, "The entry '%.200s' leads out of the archive.".formatted(name));
        }
        if (name.length() > RepoPath.MAX_LENGTH) {
            throw invalid("the path '%.80s...' is longer than %d characters".formatted(name, RepoPath.MAX_LENGTH));
        }
        if (names.isEmpty() || names.get(0).equalsIgnoreCase(".git")) {
            namesItsRoot = true;
            return null;
        }
        boolean dropped = names.stream().anyMatch(part -> part.equalsIgnoreCase(".git") || part.equals("__MACOSX"));
        return dropped ? null : new RepoPath(String.join("/", names));
    }
}
