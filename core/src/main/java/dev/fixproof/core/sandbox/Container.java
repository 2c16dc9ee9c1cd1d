package dev.fixproof.core.sandbox;

import dev.fixproof.core.tree.Tree;
import java.io.OutputStream;
import java.util.Set;

/** One container of a cell, used by one thread at a time. */
public interface Container {

    /** The most that one command may write to either stream. */
    long OUTPUT_LIMIT = 64L << 20;

    /**
     * Lays a tree over {@code /app}, writable by the container's user.
     *
     * @return false if it could not be unpacked, which tenant code can bring about by filling the disk
     */
    boolean upload(Tree files);

    /**
     * Runs a command to its end, its timeout or {@link #OUTPUT_LIMIT}, passing its stdout on as it comes. Unless
     * {@link #start} was called, no process outlives the call. Once it was, a command that must be stopped may take
     * the daemon with it.
     */
    default Exit run(Command command, OutputStream stdout) {
        return run(command, stdout, OUTPUT_LIMIT);
    }

    /** The same with another limit on stdout, for a command that packs files. */
    Exit run(Command command, OutputStream stdout, long stdoutLimit);

    /** Starts the container's one long-running command, and returns without waiting. It has no timeout. */
    Daemon start(Command command);

    /** The memory, process and disk limits that anything in the container has run into so far. */
    Set<Limit> limitsHit();
}
