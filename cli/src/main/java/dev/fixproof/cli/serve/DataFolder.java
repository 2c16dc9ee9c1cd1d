package dev.fixproof.cli.serve;

import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The folder of {@code --data}, held by one process at a time. The kernel lets go of it however that process ends. */
final class DataFolder implements AutoCloseable {
    private static final String PID = "serve.pid";
    private static final String URL = "url";
    private static final int SECRET_BYTES = 32;

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static DataFolder claim(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            Files.createDirectories(
                    given, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Path root = given.toRealPath();
        FileChannel lock = FileChannel.open(root.resolve(PID), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw wrongCall("Another 'fixproof serve' (process %s) is using %s. Stop it, or give another --data."
                    .formatted(Files.readString(root.resolve(PID)).strip(), root));
        }
        lock.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
        Files.deleteIfExists(root.resolve(URL));
        return new DataFolder(root, lock);
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    /** The secret of that name, which is made on first use. Only its owner can read it. */
    String secret(String name) throws IOException {
        Path file = root.resolve(name);
        if (!Files.exists(file)) {
            byte[] random = new byte[SECRET_BYTES];
            new SecureRandom().nextBytes(random);
            write(file, HexFormat.of().formatHex(random));
        }
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        return Files.readString(file).strip();
    }

    /** Tells scripts where the service answers. The file is there only while it does. */
    void announce(String url) throws IOException {
        write(root.resolve(URL), url);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Files.deleteIfExists(root.resolve(URL));
            lock.truncate(0);
        }
    }

    /** Whole or not at all: half a password would lock the database away for good. */
    private void write(Path file, String line) throws IOException {
        Path draft = Files.createTempFile(root, ".draft-", null);
        Files.writeString(draft, line + "\n", WRITE, SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
