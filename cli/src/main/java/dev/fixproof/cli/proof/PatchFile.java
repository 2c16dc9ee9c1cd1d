package dev.fixproof.cli.proof;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** A patch, under the name that it was given by. */
public record PatchFile(String name, TreeFile content) {
    private static final Path STDIN = Path.of("-");

    /** Refuses a mistyped name before any work is begun. */
    public static void check(List<Path> paths) {
        if (Collections.frequency(paths, STDIN) > 1) {
            throw wrongCall("--patch: stdin can be read only once.");
        }
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                throw wrongCall("--patch: %s is a folder. Name its files, as in --patch %s/*.".formatted(path, path));
            }
            if (!path.equals(STDIN) && !Files.isReadable(path)) {
                throw wrongCall(
                        "--patch: %s %s.".formatted(path, Files.exists(path) ? "can't be read" : "does not exist"));
            }
        }
    }

    /** A pipe is read at once. A file is read when its turn comes, so that many patches need little memory. */
    public static PatchFile read(Path path, Terminal terminal) throws IOException {
        TreeFile content;
        if (!path.equals(STDIN) && Files.isRegularFile(path)) {
            content = new TreeFile(TreeFile.Kind.REGULAR, Files.size(path), () -> Files.newInputStream(path));
        } else {
            try (InputStream in = path.equals(STDIN) ? terminal.input() : Files.newInputStream(path)) {
                content = TreeFile.of(TreeFile.Kind.REGULAR, in.readNBytes(Patches.MAX_BYTES + 1));
            }
        }
        if (content.size() > Patches.MAX_BYTES) {
            throw wrongCall("--patch: %s is over the limit of %d MiB.".formatted(path, Patches.MAX_BYTES >> 20));
        }
        return new PatchFile(path.toString(), content);
    }
}
