package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Loopback;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A target or a service. It lives while its port accepts connections: a start command that exits 0 may have left a
 * daemon behind.
 */
record Server(Container container, Loopback loopback, Daemon daemon, int port, Duration startTimeout) {
    private static final Duration GRACE = Duration.ofSeconds(2);

    static Server start(Container container, Loopback loopback, Command start, int port) {
        return new Server(container, loopback, container.start(start), port, start.timeout());
    }

    /** Why it is not ready, in words that complete "it ...". */
    Optional<String> awaitReady() {
        return silence(
                startTimeout, "accepted no connection on port %d in %d s".formatted(port, startTimeout.toSeconds()));
    }

    /** Asks twice, since a busy machine can hold up the relay, or this process, for a whole wait. */
    Optional<String> death() {
        String ifSilent = "no longer accepts connections on port " + port;
        return silence(GRACE, ifSilent).flatMap(first -> silence(GRACE.multipliedBy(2), ifSilent));
    }

    Set<Limit> limitsHit() {
        return container.limitsHit();
    }

    String log() {
        return daemon.log();
    }

    private Optional<String> silence(Duration patience, String ifSilent) {
        CompletableFuture<Boolean> accepted = loopback.awaitPort(port, patience);
        try {
            CompletableFuture<Integer> exit = daemon.exit();
            Tasks.join(CompletableFuture.anyOf(accepted, exit));
            if (!hasFailed(exit) && Tasks.join(accepted)) {
                return Optional.empty();
            }
            // Asking the container is also what tells a dead server from a container that we have lost.
            Set<Limit> limits = limitsHit();
            if (!hasFailed(exit)) {
                return Optional.of(limits.stream()
                        .map(limit -> Scripts.describe(limit, patience) + " and " + ifSilent)
                        .findFirst()
                        .orElse(ifSilent));
            }
            int code = Tasks.join(exit);
            return Scripts.trouble(new Exit(code, limits, ""), patience).or(() -> Optional.of("exited with " + code));
        } finally {
            accepted.cancel(false);
        }
    }

    private static boolean hasFailed(CompletableFuture<Integer> exit) {
        return exit.isDone() && Tasks.join(exit) != 0;
    }
}
