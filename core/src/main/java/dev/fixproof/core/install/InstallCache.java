package dev.fixproof.core.install;

import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finished installs, as tar files that only this user can read. Several processes may share the folder. */
record InstallCache(Path folder, long maxBytes) {
    /** Version ranges drift, and a deleted tenant's files should not linger. */
    static final Duration MAX_AGE = Duration.ofHours(24);

    private static final Archives.Limits LIMITS =
            new Archives.Limits(InstallRun.MAX_BYTES, 2 * InstallRun.MAX_BYTES, 200_000);
    private static final String ENDING = ".install.tar";

    Optional<Tree> find(String key) throws IOException {
        Path file = folder.resolve(key + ENDING);
        try {
            return hasExpired(file.toFile()) ? Optional.empty() : Optional.of(read(file));
        } catch (NoSuchFileException evicted) {
            return Optional.empty();
        }
    }

    /** A file to fill, and then to {@link #keep} or delete. */
    Path newFile() throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        return Files.createTempFile(folder, "partial-", ENDING);
    }

    void keep(String key, Path filled) throws IOException {
        Files.move(filled, folder.resolve(key + ENDING), StandardCopyOption.ATOMIC_MOVE);
        record Entry(File file, long modified) {}
        List<Entry> newestFirst;
        try (Stream<Path> files = Files.list(folder)) {
            newestFirst = files.map(Path::toFile)
                    .filter(file -> file.getName().endsWith(ENDING))
                    .map(file -> new Entry(file, file.lastModified()))
                    .sorted(Comparator.comparingLong(Entry::modified).reversed())
                    .toList();
        }
        long total = 0;
        for (Entry entry : newestFirst) {
            boolean partial = entry.file().getName().startsWith("partial-");
            total += partial ? 0 : entry.file().length();
            if (hasExpired(entry.file()) || (!partial && total > maxBytes)) {
                Files.deleteIfExists(entry.file().toPath());
            }
        }
    }

    static Tree read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Archives.readForCells(in, LIMITS);
        }
    }

    private static boolean hasExpired(File file) {
        return System.currentTimeMillis() - file.lastModified() > MAX_AGE.toMillis();
    }
}
