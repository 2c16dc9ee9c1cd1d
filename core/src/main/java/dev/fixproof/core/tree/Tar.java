package dev.fixproof.core.tree;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Writes a tree as a tar stream. The same tree always gives the same bytes. */
public final class Tar {
    /** 2020-01-01. Tools that make zip files refuse times before 1980. */
    private static final long FIXED_TIME_MILLIS = 1_577_836_800_000L;

    private Tar() {}

    /** Leaves {@code out} open. */
    public static void write(Tree tree, OutputStream out) throws IOException {
        writeEntries(tree, new TarArchiveOutputStream(out, "UTF-8"));
    }

    /** Starts with an entry for the root, which says that a lone top folder is no wrapper. */
    static void writeWithRoot(Tree tree, OutputStream out) throws IOException {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(out, "UTF-8");
        tar.putArchiveEntry(header(".", TreeFile.of(TreeFile.Kind.DIRECTORY, new byte[0])));
        tar.closeArchiveEntry();
        writeEntries(tree, tar);
    }

    private static void writeEntries(Tree tree, TarArchiveOutputStream tar) throws IOException {
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        for (Map.Entry<RepoPath, TreeFile> entry : tree.files().entrySet()) {
            TreeFile file = entry.getValue();
            tar.putArchiveEntry(header(entry.getKey().value(), file));
            if (file.isFile()) {
                try (InputStream in = file.content().open()) {
                    in.transferTo(tar);
                }
            }
            tar.closeArchiveEntry();
        }
        tar.finish();
        tar.flush();
    }

    private static TarArchiveEntry header(String path, TreeFile file) {
        TarArchiveEntry header =
                switch (file.kind()) {
                    case REGULAR, EXECUTABLE -> new TarArchiveEntry(path, TarConstants.LF_NORMAL);
                    case LINK -> new TarArchiveEntry(path, TarConstants.LF_SYMLINK);
                    case DIRECTORY -> new TarArchiveEntry(path + "/", TarConstants.LF_DIR);
                };
        if (file.isFile()) {
            header.setSize(file.size());
        } else if (file.kind() == TreeFile.Kind.LINK) {
            header.setLinkName(file.text());
        }
        header.setMode(file.kind() == TreeFile.Kind.REGULAR ? 0644 : 0755);
        header.setModTime(FIXED_TIME_MILLIS);
        return header;
    }
}
