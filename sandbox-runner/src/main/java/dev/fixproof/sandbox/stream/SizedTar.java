package dev.fixproof.sandbox.stream;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tar;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.input.NullInputStream;
import org.apache.commons.io.output.CountingOutputStream;

/** A tar stream whose length is known beforehand, so that {@code head -c} can take it from a stream that stays open. */
public record SizedTar(Tree files, long length) {

    /** Counts without reading any file. */
    public static SizedTar of(Tree files) {
        Map<RepoPath, TreeFile> blanks = new TreeMap<>(files.files());
        blanks.replaceAll((path, file) ->
                file.isFile() ? new TreeFile(file.kind(), file.size(), () -> new NullInputStream(file.size())) : file);
        CountingOutputStream counter = new CountingOutputStream(OutputStream.nullOutputStream());
        try {
            Tar.write(Tree.of(blanks), counter);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new SizedTar(files, counter.getByteCount());
    }

    public void writeTo(OutputStream out) throws IOException {
        BufferedOutputStream buffered = new BufferedOutputStream(out, 64 << 10);
        Tar.write(files, buffered);
        buffered.flush();
    }
}
