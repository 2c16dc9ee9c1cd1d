package dev.fixproof.sandbox.docker;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.pool.CellPool;
import dev.fixproof.sandbox.stream.Background;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Cells on a Docker engine, or on anything that speaks its API. */
public final class DockerSandbox implements Sandbox {
    private static final Duration TIDY_EVERY = Duration.ofMinutes(1);
    private static final Duration REMOVAL_PAUSE = Duration.ofMillis(50);
    private static final int FEWEST_RELAYS_KEPT = 16;

    private final Settings settings;
    private final Fleet fleet;
    private final Relays relays;
    private final CellPool pool;
    private final CompletableFuture<Boolean> firstSweep = new CompletableFuture<>();
    private volatile boolean closed;

    /**
     * How a sandbox keeps cells ready.
     *
     * @param warmCells the most cells that wait unused
     * @param refills whether a cell that is closed is replaced by one of its shape
     * @param idleLife how long a cell or a relay waits unused
     * @param env where DOCKER_HOST and its like are looked up
     */
    public record Settings(int warmCells, boolean refills, Duration idleLife, Map<String, String> env) {
        private static final Duration IDLE_LIFE = Duration.ofMinutes(15);

        /** For one run of the command line: starts only what is prepared or opened. */
        public static Settings oneShot() {
            return new Settings(64, false, IDLE_LIFE, System.getenv());
        }

        /** For the service: keeps cells of the shapes that were used last. */
        public static Settings pooled(int warmCells) {
            return new Settings(warmCells, true, IDLE_LIFE, System.getenv());
        }

        public Settings withEnv(Map<String, String> variables) {
            return new Settings(warmCells, refills, idleLife, variables);
        }
    }

    private DockerSandbox(Settings settings) {
        this.settings = settings;
        this.fleet = new Fleet(settings.env());
        this.relays = new Relays(
                fleet,
                Math.max(FEWEST_RELAYS_KEPT, settings.warmCells()),
                settings.refills() ? REMOVAL_PAUSE : Duration.ZERO);
        this.pool = new CellPool(settings.warmCells(), settings.refills(), this::start);
    }

    /** Returns at once. While no engine answers, each call that needs one throws {@code ENGINE_UNAVAILABLE}. */
    public static DockerSandbox connect(Settings settings) {
        DockerSandbox sandbox = new DockerSandbox(settings);
        Background.THREADS.execute(sandbox::tidy);
        return sandbox;
    }

    /** The engine's name and version. It asks the engine each time, so it serves as a health check. */
    public String engine() {
        return Background.await(Background.supply(() -> {
            Fleet.Connection connection = Background.await(fleet.connection());
            connection.engine().get("/_ping").orThrow("answer");
            return connection.name();
        }));
    }

    @Override
    public Cell open(CellSpec spec) {
        if (closed) {
            throw Fleet.closedSandbox();
        }
        try {
            return pool.open(spec);
        } catch (FixproofException e) {
            throw closed && e.code() != ErrorCode.CANCELLED ? Fleet.closedSandbox() : e;
        }
    }

    @Override
    public void prepare(CellSpec spec, int count) {
        if (!closed) {
            pool.prepare(spec, count);
        }
    }

    @Override
    public String imageId(String image) {
        return Background.await(Background.supply(() -> fleet.image(image).id()));
    }

    /** How many cells were ready when they were asked for. */
    public long poolHits() {
        return pool.hits();
    }

    /** How many cells had to be waited for. */
    public long poolMisses() {
        return pool.misses();
    }

    /** How many cells are ready now. */
    public int warmCells() {
        return pool.ready();
    }

    /** Safe from a shutdown hook, while other threads open cells. */
    @Override
    public void close() {
        closed = true;
        fleet.close();
        firstSweep.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
    }

    /** The value of the label {@code dev.fixproof.runner} on this sandbox's containers. */
    public String runner() {
        return fleet.runner();
    }

    private StartedCell start(CellSpec spec) {
        if (closed) {
            throw Fleet.closedSandbox();
        }
        return StartedCell.start(fleet, relays, spec);
    }

    private void tidy() {
        if (!closed) {
            Background.after(
                    settings.idleLife().compareTo(TIDY_EVERY) < 0 ? settings.idleLife() : TIDY_EVERY, this::tidy);
        }
        try {
            Instant cutOff = Instant.now().minus(settings.idleLife());
            relays.expire(cutOff);
            if (firstSweep.isDone()) {
                pool.expire(cutOff);
            }
            if (!closed || !firstSweep.isDone()) {
                fleet.sweep();
            }
        } catch (FixproofException e) {
            // No engine answers, which whoever opens a cell is told. The next round tries again.
        } finally {
            firstSweep.complete(true);
        }
    }
}
