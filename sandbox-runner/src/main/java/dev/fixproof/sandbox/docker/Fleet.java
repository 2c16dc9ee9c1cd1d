package dev.fixproof.sandbox.docker;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.sandbox.stream.Background;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Every container of one sandbox, and the engine that they run on. None is made once it is closed. */
final class Fleet {
    private final Map<String, String> env;
    private final Sweep sweep = new Sweep();
    private final Set<DockerContainer> containers = new HashSet<>();
    private @Nullable CompletableFuture<Connection> connection;
    private boolean closed;

    /** What is asked of an engine once. */
    record Connection(DockerEngine engine, Images images, CompletableFuture<JsonNode> info) {
        String name() {
            JsonNode facts = Background.await(info);
            return (facts.has("BuildahVersion") ? "Podman " : "Docker ")
                    + facts.path("ServerVersion").asString("");
        }
    }

    /** A container that is created, and not yet started. */
    record Created(DockerContainer container, List<Isolation.Part> isolation) {}

    Fleet(Map<String, String> env) {
        this.env = env;
    }

    static FixproofException closedSandbox() {
        return new FixproofException(ErrorCode.CANCELLED, "The sandbox was closed.");
    }

    /** Looks for the engine again if none answered before. */
    synchronized CompletableFuture<Connection> connection() {
        if (connection == null
                || connection.isCompletedExceptionally()
                || (connection.isDone() && connection.join().info().isCompletedExceptionally())) {
            connection = Background.supply(() -> {
                DockerEngine engine = DockerEngine.locate(env);
                return new Connection(engine, new Images(engine), Background.supply(() -> engine.get("/info")
                        .orThrow("describe itself")));
            });
        }
        return connection;
    }

    Images.Image image(String name) {
        return Background.await(connection()).images().resolve(name);
    }

    String runner() {
        return sweep.runner();
    }

    void sweep() {
        sweep.run(Background.await(connection()).engine());
    }

    Created create(Blueprint blueprint) {
        Connection connected = Background.await(connection());
        DockerContainer container = new DockerContainer(connected.engine(), blueprint);
        synchronized (this) {
            if (closed) {
                throw closedSandbox();
            }
            containers.add(container);
        }
        try {
            return new Created(
                    container, container.create(Background.await(connected.info()), sweep.labels(blueprint.role())));
        } catch (RuntimeException e) {
            remove(List.of(container));
            throw e;
        }
    }

    /** Removes them all at once, and tells whether the engine confirmed that of each. It outlasts an interrupt. */
    boolean remove(Collection<DockerContainer> doomed) {
        List<CompletableFuture<Boolean>> removals = doomed.stream()
                .map(container -> Background.supply(container::remove))
                .toList();
        boolean gone = removals.stream().map(CompletableFuture::join).reduce(true, Boolean::logicalAnd);
        synchronized (this) {
            doomed.forEach(containers::remove);
        }
        return gone;
    }

    void close() {
        List<DockerContainer> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(containers);
        }
        remove(left);
    }
}
