package dev.fixproof.sandbox.docker;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.stream.Attachment;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import dev.fixproof.sandbox.stream.Tail;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One container, from its creation to its removal. The steps exclude each other, so it may be removed at any time. */
final class DockerContainer implements Attachment {
    private static final Duration ENDS_BY_ITSELF = Duration.ofSeconds(3);
    private static final long OOM_TO_DEATH_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final DockerEngine engine;
    private final Blueprint blueprint;
    private volatile String id = "";
    private volatile @Nullable Exchange stream;
    private boolean started;
    private boolean removing;
    private boolean gone;

    DockerContainer(DockerEngine engine, Blueprint blueprint) {
        this.engine = engine;
        this.blueprint = blueprint;
    }

    String id() {
        return id;
    }

    /** Creates it and attaches, and returns its isolation as the engine reports it. */
    synchronized List<Isolation.Part> create(JsonNode engineInfo, Map<String, String> labels) {
        refuseIfRemoving();
        id = engine.post("/containers/create", blueprint.request(engineInfo, labels))
                .orThrow("create a container")
                .path("Id")
                .asString();
        stream = engine.hijack(path("/attach?stream=1&stdin=1&stdout=1&stderr=1"), null);
        return new Inspection(blueprint, engine.get(path("/json")).orThrow("inspect a container"), engineInfo).parts();
    }

    synchronized void start() {
        refuseIfRemoving();
        DockerEngine.Reply reply = engine.post(path("/start"), null);
        if (!reply.succeeded() && reply.message().contains("executable file") && !blueprint.ownsNetwork()) {
            throw Agent.unfit(blueprint.image().name(), "it has no sh");
        }
        reply.orThrow("start a container");
        started = true;
    }

    /** Whether the engine confirms that it is gone. */
    synchronized boolean remove() {
        removing = true;
        Exchange attached = stream;
        if (attached != null) {
            // That ends it and has it removed, at less cost than the engine's kill.
            attached.close();
        }
        try {
            gone = gone || id.isEmpty() || (started && awaitRemoval(ENDS_BY_ITSELF)) || removeByForce();
        } catch (FixproofException e) {
            // The engine is away. It drops the container when it is back, or a sweep does.
        }
        return gone;
    }

    private boolean removeByForce() {
        DockerEngine.Reply reply = engine.delete(path("?force=1&v=1"));
        return reply.succeeded() || reply.status() == 404 || awaitRemoval(Background.PATIENCE);
    }

    private boolean awaitRemoval(Duration patience) {
        CompletableFuture<Boolean> removed = Background.supply(() -> {
            DockerEngine.Reply reply = engine.post(path("/wait?condition=removed"), null);
            return reply.status() == 404
                    || (reply.succeeded() && engine.get(path("/json")).status() == 404);
        });
        return Background.endsWithin(removed, patience) && Background.await(removed);
    }

    void installKit(List<String> installer, SizedTar kit) {
        Map<String, Object> request = Map.of(
                "Cmd",
                installer,
                "User",
                Blueprint.KIT_OWNER,
                "WorkingDir",
                "/",
                // An image may point these into /app, which the tenant's build has written to.
                "Env",
                List.of("LD_PRELOAD=", "LD_LIBRARY_PATH="),
                "AttachStdin",
                true,
                "AttachStdout",
                true,
                "AttachStderr",
                true);
        String exec = engine.post(path("/exec"), request)
                .orThrow("install the kit")
                .path("Id")
                .asString();
        Tail stdout = new Tail();
        Tail stderr = new Tail();
        try (Exchange streams = engine.hijack("/exec/" + exec + "/start", Map.of())) {
            kit.writeTo(streams.stdin());
            streams.pump(stdout, stderr);
        } catch (IOException e) {
            throw new FixproofException(ErrorCode.CONTAINER_LOST, "The kit could not be installed: " + e, e);
        }
        if (!stdout.text().equals("ok\n")) {
            throw new FixproofException(
                    ErrorCode.CONTAINER_LOST, "The kit could not be installed: " + stderr.text() + stdout.text());
        }
    }

    @Override
    public OutputStream stdin() {
        return Objects.requireNonNull(stream).stdin();
    }

    @Override
    public void pump(OutputStream stdout, OutputStream stderr) throws IOException {
        Objects.requireNonNull(stream).pump(stdout, stderr);
    }

    /** The container removes itself, so its events are all that is left to ask. */
    @Override
    public boolean diedOfMemory() {
        String query = "/events?since=1&until=" + (Instant.now().getEpochSecond() + 2) + "&"
                + DockerEngine.filters(Map.of("container", List.of(id), "event", List.of("oom", "kill", "die")));
        long lastOom = 0;
        long death = 0;
        try {
            for (JsonNode event : engine.getAll(query)) {
                String action = event.path("Action").asString("");
                if (action.equals("kill")) {
                    return false;
                } else if (action.equals("oom")) {
                    lastOom = event.path("timeNano").asLong(0);
                } else if (event.at("/Actor/Attributes/exitCode").asString("").equals("137")) {
                    death = event.path("timeNano").asLong(0);
                }
            }
        } catch (FixproofException e) {
            return false;
        }
        return lastOom > 0 && death > 0 && death - lastOom < OOM_TO_DEATH_NANOS;
    }

    private void refuseIfRemoving() {
        if (removing) {
            throw Fleet.closedSandbox();
        }
    }

    private String path(String rest) {
        return "/containers/" + id + rest;
    }
}
