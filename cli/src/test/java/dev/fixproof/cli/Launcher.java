package dev.fixproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs programs, bin/fixproof among them, as processes of their own. */
public final class Launcher {
    public static final Path FIXPROOF = Run.ROOT.resolve("bin/fixproof");

    private Launcher() {}

    public static ProcessBuilder command(Object program, Object... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program), Arrays.stream(arguments))
                .map(String::valueOf)
                .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("FIXPROOF_"));
        return builder;
    }

    public static Run run(ProcessBuilder command) throws IOException {
        Path err = Files.createTempFile("fixproof-test-", null);
        try {
            Process process = command.redirectError(err.toFile()).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.onExit().join().exitValue(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }
}
