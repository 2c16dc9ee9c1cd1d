package dev.fixproof.core.experiment;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Holds a command's whole output on disk until it is read, in a file that no crash can leave behind. */
final class Spool implements AutoCloseable {
    private final FileChannel file = FileChannel.open(
            Files.createTempFile("fixproof-", ".out"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);

    Spool() throws IOException {}

    OutputStream output() {
        return Channels.newOutputStream(file);
    }

    InputStream input() throws IOException {
        return new BufferedInputStream(Channels.newInputStream(file.position(0)));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
