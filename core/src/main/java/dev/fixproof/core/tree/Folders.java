package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Trees from and to folders on disk. Names go through URIs, which keep their bytes whatever the locale. */
public final class Folders {
    private static final int MAX_ENTRIES = 500_000;

    private Folders() {}

    /** Lists a folder, without .git, sockets and pipes. Links are kept and not followed; content is read on demand. */
    public static Tree read(Path root, Path... leftOut) {
        if (!Files.isDirectory(root)) {
            throw new FixproofException(ErrorCode.INVALID_SOURCE, "%s is not a folder.".formatted(root));
        }
        try {
            Set<Path> skipped = new HashSet<>();
            for (Path path : leftOut) {
                if (Files.exists(path)) {
                    skipped.add(path.toRealPath());
                }
            }
            Listing listing = new Listing(root.toRealPath(), skipped);
            Files.walkFileTree(listing.root, listing);
            Layout.settle(listing.files);
            return Tree.of(listing.files);
        } catch (IOException e) {
            throw new FixproofException(ErrorCode.INVALID_SOURCE, "Cannot read %s: %s".formatted(root, cause(e)), e);
        }
    }

    /** Writes a tree into a folder, which is made if need be. Nothing is overwritten, and no link is followed. */
    public static void write(Tree tree, Path folder) {
        try {
            Path root = Files.createDirectories(folder).toRealPath();
            Set<Path> made = new HashSet<>(Set.of(root));
            String base = root.toUri().toString();
            for (Map.Entry<RepoPath, TreeFile> entry : tree.files().entrySet()) {
                byte[] name = entry.getKey().value().getBytes(UTF_8);
                Path path =
                        Path.of(URI.create(base + HexFormat.of().withPrefix("%").formatHex(name)));
                TreeFile file = entry.getValue();
                makeFolder(file.kind() == Kind.DIRECTORY ? path : Objects.requireNonNull(path.getParent()), made);
                if (file.kind() == Kind.LINK) {
                    Files.createSymbolicLink(path, Path.of(file.text()));
                } else if (file.isFile()) {
                    try (InputStream in = file.content().open()) {
                        Files.copy(in, path);
                    }
                    if (file.kind() == Kind.EXECUTABLE) {
                        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(path);
                        mode.add(PosixFilePermission.OWNER_EXECUTE);
                        Files.setPosixFilePermissions(path, mode);
                    }
                }
            }
        } catch (IOException e) {
            throw new FixproofException(ErrorCode.INVALID_INPUT, "Cannot write %s: %s".formatted(folder, cause(e)), e);
        }
    }

    private static void makeFolder(Path folder, Set<Path> made) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && made.add(folder)) {
            makeFolder(parent, made);
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                Files.createDirectory(folder);
            }
        }
    }

    private static String cause(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "no permission for " + e.getMessage();
        }
        return e instanceof FileAlreadyExistsException ? e.getMessage() + " already exists" : e.toString();
    }

    private static final class Listing extends SimpleFileVisitor<Path> {
        final NavigableMap<RepoPath, TreeFile> files = new TreeMap<>();
        final Path root;
        private final Set<Path> skipped;
        private final int prefix;

        Listing(Path root, Set<Path> skipped) {
            this.root = root;
            this.skipped = skipped;
            this.prefix = root.toUri().getPath().length();
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (folder.equals(root)) {
                return FileVisitResult.CONTINUE;
            } else if (isSkipped(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            add(folder, TreeFile.of(Kind.DIRECTORY, new byte[0]));
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes listed) throws IOException {
            if (isSkipped(file)) {
                return FileVisitResult.CONTINUE;
            }
            if (listed.isSymbolicLink()) {
                String target = Files.readSymbolicLink(file).toString();
                add(file, TreeFile.of(Kind.LINK, target.getBytes(UTF_8)));
            } else if (listed.isRegularFile()) {
                boolean executable = Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
                Unchanged content = new Unchanged(
                        file, listed.size(), listed.lastModifiedTime().toMillis());
                add(file, new TreeFile(executable ? Kind.EXECUTABLE : Kind.REGULAR, listed.size(), content));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (isSkipped(file)) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }

        private boolean isSkipped(Path path) {
            return skipped.contains(path) || String.valueOf(path.getFileName()).equalsIgnoreCase(".git");
        }

        private void add(Path path, TreeFile file) {
            String name = path.toUri().getPath().substring(prefix);
            files.put(new RepoPath(name.endsWith("/") ? name.substring(0, name.length() - 1) : name), file);
            if (files.size() > MAX_ENTRIES) {
                throw new FixproofException(
                        ErrorCode.TOO_LARGE, "%s holds more than %d files and folders.".formatted(root, MAX_ENTRIES));
            }
        }
    }

    /** A file saved while a proof runs would give its two sides different sources. */
    private record Unchanged(Path file, long size, long modified) implements TreeFile.Content {
        @Override
        public InputStream open() throws IOException {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (now.size() != size || now.lastModifiedTime().toMillis() != modified) {
                throw new IOException(file + " changed while it was in use; run again");
            }
            return Files.newInputStream(file, NOFOLLOW_LINKS);
        }
    }
}
