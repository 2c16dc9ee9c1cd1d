package dev.fixproof.cli.report;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Report;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;

/** A scanner, and what it may use. */
record Scanner(String image, String command, Duration timeout, long memoryBytes) {
    private static final int PROCESSES = 512;
    private static final int NOT_RUN_OR_KILLED = 126;

    Report scan(Sandbox sandbox, Tree source) throws IOException {
        try (FileChannel output =
                FileChannel.open(Files.createTempFile("fixproof-", ".scan"), READ, WRITE, DELETE_ON_CLOSE)) {
            Exit exit = run(sandbox, source, Channels.newOutputStream(output));
            // Scanners exit with 1 or more when they find something, so the report decides, short of a kill.
            if (exit.code() == null || exit.code() >= NOT_RUN_OR_KILLED) {
                throw failure("did not finish", exit);
            }
            try {
                return Reports.open(Channels.newInputStream(output.position(0)));
            } catch (FixproofException e) {
                throw failure("printed no report that Fixproof can read. " + e.getMessage(), exit);
            }
        }
    }

    private Exit run(Sandbox sandbox, Tree source, OutputStream report) {
        Limits limits = new Limits(memoryBytes, PROCESSES, Limits.DEFAULT.cpus(), Limits.DEFAULT.diskBytes());
        long room = CellSpec.roomFor(source.bytesOnDisk());
        try (Cell cell = sandbox.open(
                new CellSpec(LocalSandbox.TENANT, image, limits, room, Map.of(), CellSpec.KitPlace.NOWHERE))) {
            if (!cell.isolation().holds()) {
                throw new FixproofException(
                        ErrorCode.ENGINE_UNAVAILABLE,
                        cell.isolation().parts().stream()
                                .filter(part -> !part.confirmed())
                                .map(Isolation.Part::detail)
                                .collect(joining(
                                        "\n", "The engine did not confirm the isolation, so nothing ran.\n", "")));
            }
            if (!cell.app().upload(source)) {
                throw Shell.wrongCall("The source could not be unpacked in %s. Does it have tar?".formatted(image));
            }
            return cell.app().run(Command.shell(command, Map.of(), timeout), report);
        }
    }

    private FixproofException failure(String what, Exit exit) {
        StringBuilder message = new StringBuilder("'%s' %s".formatted(command, what));
        if (exit.code() != null) {
            message.append("\nIt exited with ").append(exit.code()).append('.');
        }
        exit.limitsHit().forEach(limit -> message.append("\nIt ran into the %s limit.".formatted(Words.of(limit))));
        return Shell.wrongCall(
                message.append('\n').append(exit.stderr()).toString().strip());
    }
}
