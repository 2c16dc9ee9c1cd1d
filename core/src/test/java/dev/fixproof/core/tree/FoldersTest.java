package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.tree.TreeFile.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
    static final Tree SAMPLE = Tree.of(Map.of(
            new RepoPath("top/caf\u00e9 100%.txt"), TreeFile.of("text"),
            new RepoPath("top/" + "long/".repeat(30) + "run"), TreeFile.of(Kind.EXECUTABLE, new byte[] {0, -1}),
            new RepoPath("top/link"), TreeFile.of(Kind.LINK, "long".getBytes(UTF_8)),
            new RepoPath("top/empty"), TreeFile.of(Kind.DIRECTORY, new byte[0])));

    @TempDir
    Path folder;

    @Test
    void readsBackWhatItWroteWithoutGitOrWhatIsLeftOut() throws IOException {
        Folders.write(SAMPLE, folder);
        Files.writeString(Files.createDirectory(folder.resolve(".git")).resolve("HEAD"), "x");
        Files.writeString(Files.createDirectory(folder.resolve("kit")).resolve("fixproof.yml"), "x");
        assertThat(folder.resolve("top").toFile().setWritable(false)).isTrue();

        Tree read = Folders.read(folder, folder.resolve("top/../kit"));

        assertThat(read.files().keySet()).isEqualTo(SAMPLE.files().keySet());
        assertThat(read.digest()).isEqualTo(SAMPLE.digest());
    }

    @Test
    void noticesAFileThatChangesAfterItWasListed() throws IOException {
        Files.writeString(folder.resolve("f"), "one");
        Tree tree = Folders.read(folder);
        Files.writeString(folder.resolve("f"), "three");
        assertThatThrownBy(tree::digest).hasMessageContaining("changed while it was in use");
    }

    @Test
    void neverWritesThroughALinkThatIsThere() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("to")).resolve("top"), outside);
        assertThatThrownBy(() -> Folders.write(SAMPLE, folder.resolve("to"))).hasMessageContaining("already exists");
        assertThat(outside).isEmptyDirectory();
    }
}
