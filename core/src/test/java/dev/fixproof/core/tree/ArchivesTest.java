package dev.fixproof.core.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
    private static final Archives.Limits SMALL = new Archives.Limits(1 << 20, 1 << 20, 10);

    @Test
    void readsBackWhatItWroteEvenPastTheHeapAndOnAnInterruptedThread() throws IOException {
        byte[] large = new byte[2_500_000];
        new Random(1).nextBytes(large);
        Tree tree = FoldersTest.SAMPLE.overlay(
                Tree.of(Map.of(new RepoPath("top/large"), TreeFile.of(TreeFile.Kind.REGULAR, large))));
        Tree read = read(gzip(tree));

        Thread.currentThread().interrupt();
        String digest = read.digest();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(digest).isEqualTo(tree.digest());
        assertThat(read.files().keySet()).isEqualTo(tree.files().keySet());
    }

    @Test
    void dropsALoneTopFolderUnlessTheArchiveNamesItsRoot() throws IOException {
        assertThat(names(tar("app-1/", "app-1/a=1", "app-1/.git/HEAD=x", "._app-1=\0\5\26\7")))
                .containsExactly("a");
        assertThat(names(zip("app-1/a=1", "__MACOSX/app-1/._a=x"))).containsExactly("a");
        assertThat(names(tar("./", "./src/a=1"))).containsExactly("src/a");
        assertThat(names(zip("src/a=1", "b=2"))).containsExactly("b", "src/a");
    }

    @Test
    void keepsLinksAndCopiesHardLinks() throws IOException {
        assertThat(read(tar("a=1", "b&a", "a=1")).file("b").orElseThrow().text())
                .isEqualTo("1");
        assertThat(read(zip("a=1", "l>a")).file("l").orElseThrow().kind()).isEqualTo(TreeFile.Kind.LINK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../x=1",
                "/x=1",
                "a/../../x=1",
                "a\\..\\..\\x=1",
                "l>/etc",
                "l>../x",
                "l>. m>l/..",
                "l>d l/x=1",
                "t/l>.."
            })
    void refusesEveryWayOut(String entries) throws IOException {
        assertRefused(tar(entries.split(" ", -1)), ErrorCode.UNSAFE_PATH);
        assertRefused(zip(entries.split(" ", -1)), ErrorCode.UNSAFE_PATH);
    }

    @Test
    void refusesBombs() throws IOException {
        assertRefused(zip("a=" + "0".repeat(2 << 20)), ErrorCode.TOO_LARGE);
        assertRefused(gzip(Tree.of(Map.of(new RepoPath("a"), TreeFile.of("0".repeat(2 << 20))))), ErrorCode.TOO_LARGE);
        assertRefused(tar("a=" + "0".repeat(400_000), "b&a", "c&a"), ErrorCode.TOO_LARGE);
        assertRefused(zip(IntStream.range(0, 11).mapToObj(i -> i + "=").toArray(String[]::new)), ErrorCode.TOO_LARGE);
        byte[] longName = tar("name=" + "n".repeat(500_000), "a=1");
        longName[TarConstants.LF_OFFSET] = TarConstants.LF_GNUTYPE_LONGNAME;
        assertThatThrownBy(() -> read(longName)).hasMessageContaining("header is larger");
    }

    @Test
    void refusesWhatIsAmbiguousOrCutShort() throws IOException {
        assertRefused(tar("a=1", "a=2"), ErrorCode.INVALID_ARCHIVE);
        assertRefused(tar("b&missing"), ErrorCode.INVALID_ARCHIVE);
        assertRefused(Arrays.copyOf(tar("a=1", "b=2"), 1024), ErrorCode.INVALID_ARCHIVE);
        assertRefused(new byte[0], ErrorCode.INVALID_ARCHIVE);
    }

    @Property(tries = 1000, seed = "1")
    void aDamagedArchiveIsReadOrRefusedAsInput(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = List.of(gzip(FoldersTest.SAMPLE), zip("a=1", "l>a"), tar("a=1", "l>a"))
                .get(random.nextInt(3));
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        try {
            assertThat(read(bytes).digest()).hasSize(64);
        } catch (FixproofException e) {
            assertThat(e.code().blame()).isEqualTo(ErrorCode.Blame.INPUT);
        }
    }

    private static void assertRefused(byte[] archive, ErrorCode code) {
        assertThatThrownBy(() -> Archives.read(new ByteArrayInputStream(archive), SMALL))
                .isInstanceOfSatisfying(
                        FixproofException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private static Tree read(byte[] archive) {
        return Archives.read(new ByteArrayInputStream(archive));
    }

    private static List<String> names(byte[] archive) {
        return read(archive).files().keySet().stream().map(RepoPath::value).toList();
    }

    private static byte[] gzip(Tree tree) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.write(tree, out);
        return out.toByteArray();
    }

    /** Each entry is "folder/", "name=content", "link>target" or "hard link&amp;target". */
    private static byte[] tar(String... entries) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (String entry : entries) {
                String[] parts = (entry + "=").split("[=>&]", -1);
                byte type = entry.contains(">")
                        ? TarConstants.LF_SYMLINK
                        : entry.contains("&") ? TarConstants.LF_LINK : TarConstants.LF_NORMAL;
                TarArchiveEntry header = new TarArchiveEntry(parts[0], type, true);
                byte[] content = type == TarConstants.LF_NORMAL ? parts[1].getBytes(UTF_8) : new byte[0];
                header.setLinkName(type == TarConstants.LF_NORMAL ? "" : parts[1]);
                header.setSize(content.length);
                header.setModTime(0);
                tar.putArchiveEntry(header);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return out.toByteArray();
    }

    private static byte[] zip(String... entries) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out)) {
            for (String entry : entries) {
                String[] parts = entry.split("[=>]", -1);
                ZipArchiveEntry header = new ZipArchiveEntry(parts[0]);
                header.setUnixMode(entry.contains(">") ? 0120777 : 0100644);
                header.setTime(1_577_836_800_000L);
                zip.putArchiveEntry(header);
                zip.write(parts[1].getBytes(UTF_8));
                zip.closeArchiveEntry();
            }
        }
        return out.toByteArray();
    }
}
