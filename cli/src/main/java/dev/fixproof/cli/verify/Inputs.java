package dev.fixproof.cli.verify;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Reads the folders that {@code --kit} and {@code --source} name. */
public final class Inputs {
    private Inputs() {}

    /** Takes the kit's folder, or its manifest. A fault in the manifest names it by the path that was typed. */
    public static Kit kit(Path given) {
        Path folder = kitFolder(given);
        if (!Files.exists(folder.resolve(Kit.MANIFEST))) {
            throw wrongCall("--kit: %s holds no %s. Name the folder that does.".formatted(folder, Kit.MANIFEST));
        }
        try {
            return KitReader.read(Folders.read(folder));
        } catch (FixproofException e) {
            if (e.code() == ErrorCode.INVALID_KIT && e.getMessage().startsWith(Kit.MANIFEST)) {
                throw new FixproofException(e.code(), folder + "/" + e.getMessage(), e);
            }
            throw e;
        }
    }

    /** The source without the kit, wherever in it the kit or a copy lies. */
    public static Tree source(Path source, Path kitPath, Kit kit) throws IOException {
        Tree files = Folders.read(folder("--source", source).toRealPath(), kitBeside(source, kitPath));
        return KitCopies.removeFrom(keepingEmptyFilesEmpty(files), kit);
    }

    /** With {@code > result.json} in the source's folder, our own output would count as a source edited mid-proof. */
    private static Tree keepingEmptyFilesEmpty(Tree source) {
        Map<RepoPath, TreeFile> files = new TreeMap<>(source.files());
        files.replaceAll((path, file) -> file.size() == 0 ? TreeFile.of(file.kind(), new byte[0]) : file);
        return Tree.of(files);
    }

    /** The real path of the kit's folder, which can't be the source's too. */
    static Path kitBeside(Path source, Path kitPath) throws IOException {
        Path kit = kitFolder(kitPath).toRealPath();
        if (kit.equals(folder("--source", source).toRealPath())) {
            throw wrongCall("--kit and --source are the same folder. The kit is left out of the source, so give it "
                    + "a folder of its own, such as " + source.resolve("kit") + ".");
        }
        return kit;
    }

    public static Path folder(String option, Path path) {
        if (!Files.isDirectory(path)) {
            throw wrongCall("%s: %s %s."
                    .formatted(option, path, Files.exists(path) ? "must be a folder, not a file" : "does not exist"));
        }
        return path;
    }

    private static Path kitFolder(Path given) {
        boolean isManifest = given.endsWith(Kit.MANIFEST) && Files.isRegularFile(given);
        return isManifest ? given.resolveSibling(".").normalize().toAbsolutePath() : folder("--kit", given);
    }
}
