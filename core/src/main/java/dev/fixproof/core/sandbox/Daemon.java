package dev.fixproof.core.sandbox;

import java.util.concurrent.CompletableFuture;

/** A target or a service that was started. */
public interface Daemon {

    /** Completes with the exit code of the start command, or exceptionally if the container is lost. */
    CompletableFuture<Integer> exit();

    /** The last 8 KiB of its stdout and stderr. */
    String log();
}
