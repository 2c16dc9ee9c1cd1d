package dev.fixproof.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.InternalServerErrorException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import com.github.dockerjava.api.model.PortBinding;
import dev.fixproof.cli.verify.LocalSandbox;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.sandbox.docker.DockerEngine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;

/** A PostgreSQL container on loopback, with its data in a folder of the host. It stops when this process ends. */
final class Database implements AutoCloseable {
    private static final String IMAGE = "fixproof/postgres";
    private static final int STOP_SECONDS = 30;
    private static final int LOG_CHARS = 4000;

    private final DockerClient docker;
    private final String id;
    private final Pipe tether = Pipe.open();
    private final CompletableFuture<String> exit = new CompletableFuture<>();

    private Database(DockerClient docker, String id) throws IOException {
        this.docker = docker;
        this.id = id;
    }

    /** Builds the image if the engine lacks it. */
    static void fetchImage() {
        try (LocalSandbox sandbox = LocalSandbox.start()) {
            sandbox.imageId(IMAGE);
        }
    }

    static Database start(Path folder, int port, String password) throws IOException {
        Files.createDirectories(folder);
        DockerClient docker = DockerEngine.find();
        // Named for the folder itself rather than its path, so that a moved folder still meets its old container.
        Object identity = Objects.requireNonNullElse(
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey(), folder);
        String name = "fixproof-postgres-"
                + DigestUtils.sha256Hex(identity.toString()).substring(0, 12);
        try {
            remove(docker, name);
            Database database = new Database(docker, create(docker, name, folder, port, password));
            database.attach();
            docker.startContainerCmd(database.id).exec();
            return database;
        } catch (FixproofException e) {
            throw e;
        } catch (RuntimeException e) {
            remove(docker, name);
            throw new FixproofException(
                    ErrorCode.ENGINE_UNAVAILABLE,
                    "PostgreSQL's container did not start: %s\nFIXPROOF_DATABASE_URL names a database to use instead."
                            .formatted(e.getMessage()),
                    e);
        }
    }

    /** Completes with the end of its log when it stops. */
    CompletableFuture<String> exit() {
        return exit;
    }

    @Override
    public void close() {
        remove(docker, id);
    }

    private static String create(DockerClient docker, String name, Path folder, int port, String password)
            throws IOException {
        HostConfig host = HostConfig.newHostConfig()
                .withAutoRemove(true)
                .withMounts(List.of(new Mount()
                        .withType(MountType.BIND)
                        .withSource(folder.toString())
                        .withTarget("/var/lib/postgresql/data")))
                .withPortBindings(PortBinding.parse("%s:%d:5432".formatted(Ports.LOOPBACK, port)))
                .withShmSize(256L << 20)
                .withCapDrop(Capability.ALL)
                .withCapAdd(Capability.CHOWN, Capability.SETUID, Capability.SETGID, Capability.KILL)
                .withSecurityOpts(List.of("no-new-privileges", "label=disable"));
        try (InputStream script = Objects.requireNonNull(Database.class.getResourceAsStream("postgres.sh"))) {
            return docker.createContainerCmd(IMAGE)
                    .withName(name)
                    .withLabels(Map.of("dev.fixproof.data", folder.toString()))
                    .withUser("0:0")
                    .withEntrypoint("sh", "-c", new String(script.readAllBytes(), UTF_8))
                    .withEnv("POSTGRES_PASSWORD=" + password)
                    .withExposedPorts(ExposedPort.tcp(5432))
                    .withAttachStdin(true)
                    .withStdinOpen(true)
                    .withStdInOnce(true)
                    .withHostConfig(host)
                    .exec()
                    .getId();
        }
    }

    /** The engine closes the container's stdin when this connection drops, and the script then stops the server. */
    private void attach() {
        ResultCallback.Adapter<Frame> output = new ResultCallback.Adapter<>() {
            private final StringBuilder log = new StringBuilder();

            @Override
            public void onNext(Frame frame) {
                log.append(new String(frame.getPayload(), UTF_8));
                log.delete(0, Math.max(0, log.length() - LOG_CHARS));
            }

            @Override
            public void onError(Throwable fault) {
                exit.complete(log + "The engine was lost: " + fault.getMessage());
                super.onError(fault);
            }

            @Override
            public void onComplete() {
                exit.complete(log.toString());
                super.onComplete();
            }
        };
        try {
            docker.attachContainerCmd(id)
                    .withStdIn(Channels.newInputStream(tether.source()))
                    .withStdOut(true)
                    .withStdErr(true)
                    .withFollowStream(true)
                    .exec(output)
                    .awaitStarted(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        }
    }

    /** Stops it cleanly, and waits until it is gone, so that two servers never share the folder. */
    private static void remove(DockerClient docker, String container) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STOP_SECONDS);
        try {
            while (System.nanoTime() < deadline) {
                askToGo(docker, container);
                Thread.sleep(100);
            }
            docker.removeContainerCmd(container).withForce(true).exec();
        } catch (NotFoundException gone) {
            // Which is all that was asked for.
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        }
    }

    /** Must be repeated: the signal is lost while the cluster is first being made. */
    private static void askToGo(DockerClient docker, String container) {
        try {
            if (Boolean.TRUE.equals(
                    docker.inspectContainerCmd(container).exec().getState().getRunning())) {
                docker.killContainerCmd(container).withSignal("SIGINT").exec();
            } else {
                docker.removeContainerCmd(container).exec();
            }
        } catch (ConflictException | InternalServerErrorException alreadyOnItsWay) {
            // The next look tells.
        }
    }
}
