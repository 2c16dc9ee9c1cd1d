package dev.fixproof.cli.checkout;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A folder with a finding's source in it. It keeps the archive that it was made from, so that the patch holds the
 * person's edits alone, even if the server's source has moved on.
 */
record Checkout(Path folder) {
    private static final String RECORDS = ".fixproof-checkout";
    private static final String FINDING = "finding";
    private static final String ARCHIVE = "source.tar.gz";

    /** What editors and a trial run leave behind. */
    private static final List<String> LITTER = List.of(
            "**/__pycache__/**",
            "**/.pytest_cache/**",
            ".venv/**",
            "node_modules/**",
            "target/**",
            ".idea/**",
            ".vscode/**",
            "**/.DS_Store",
            "**/*.class",
            "**/*.swp",
            "**/*.orig",
            "**/*~");

    /**
     * The edits.
     *
     * @param leftOut new files that were taken for litter
     */
    @SuppressWarnings("ArrayRecordComponent") // handed from one method to its caller, and never compared
    record Edits(byte[] patch, List<RepoPath> leftOut) {}

    /** Returns how many files were written. Nothing is written until the whole source has arrived. */
    int create(ApiClient api, String finding) throws IOException {
        if (Files.exists(folder) && !isEmptyFolder(folder)) {
            throw wrongCall("%s is not an empty folder. Name a new one.".formatted(folder));
        }
        Path download = Files.createTempFile("fixproof-source-", null);
        try {
            api.download(
                    path("/findings/{}/source", finding),
                    in -> Files.copy(in, download, StandardCopyOption.REPLACE_EXISTING));
            Tree source = unpack(download);
            Folders.write(source, Files.createDirectories(folder.toAbsolutePath()));
            Path records = Files.createDirectory(folder.resolve(RECORDS));
            Files.move(download, records.resolve(ARCHIVE));
            Files.writeString(records.resolve(".gitignore"), "*\n");
            Files.writeString(records.resolve(FINDING), finding + "\n");
            return source.files().size();
        } finally {
            Files.deleteIfExists(download);
        }
    }

    /** The checkout that a folder lies in. */
    static Checkout around(Path start) throws IOException {
        for (Path folder = start.toRealPath(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(RECORDS).resolve(FINDING))) {
                return new Checkout(folder);
            }
        }
        throw wrongCall(
                "%s is not in a checkout. Make one with 'fixproof checkout FINDING', or give --finding and --patch."
                        .formatted(start.toRealPath()));
    }

    String finding() throws IOException {
        return Files.readString(folder.resolve(RECORDS).resolve(FINDING)).strip();
    }

    Edits edits(List<String> excluded, boolean keepLitter) throws IOException {
        Tree before = unpack(folder.resolve(RECORDS).resolve(ARCHIVE));
        Tree after = Folders.read(folder, folder.resolve(RECORDS));
        Predicate<RepoPath> isLitter = anyOf(keepLitter ? List.of() : LITTER)
                .and(path -> !before.files().containsKey(path));
        Predicate<RepoPath> isWanted = anyOf(excluded).or(isLitter).negate();
        return new Edits(
                Patches.diff(before.filter(isWanted), after.filter(isWanted)),
                after.files().keySet().stream().filter(isLitter).toList());
    }

    private static Predicate<RepoPath> anyOf(List<String> patterns) {
        List<Glob> globs = patterns.stream().map(Glob::of).toList();
        return path -> globs.stream().anyMatch(glob -> glob.matches(path));
    }

    private static Tree unpack(Path archive) throws IOException {
        try (InputStream in = Files.newInputStream(archive)) {
            return Archives.read(in);
        }
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.findAny().isEmpty();
        }
    }
}
