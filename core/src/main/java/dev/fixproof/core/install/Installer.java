package dev.fixproof.core.install;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.tree.Tree;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;

/** Installs a source's dependencies, once for each tenant, image, command and set of manifests. */
public final class Installer {
    /** Unpacked results each hold a file open, so few are kept. */
    private static final int MAX_UNPACKED = 8;

    private static final String CACHED = "[installed before, with the same manifests]\n";

    /**
     * One side's need.
     *
     * @param cells opens a cell whose isolation is confirmed
     */
    public record Order(
            String tenant, String imageId, Kit kit, Kit.Install install, Tree source, Function<CellSpec, Cell> cells) {}

    /** Sides that want the same install wait for each other, so that it runs once. */
    private static final class Slot {
        final ReentrantLock lock = new ReentrantLock();
        final long madeNanos = System.nanoTime();
        SoftReference<Optional<Installed>> known = new SoftReference<>(Optional.empty());
    }

    private record Result(Installed installed, boolean mayLackFiles) {}

    private final InstallSettings settings;
    private final InstallCache cache;
    private final Map<String, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    public Installer(InstallSettings settings) {
        this.settings = settings;
        this.cache = new InstallCache(settings.cacheFolder(), settings.cacheBytes());
    }

    /** Tries with the manifests alone and, if that fails, with the whole source. */
    public Installed install(Order order) {
        Tree manifests = Manifests.of(order.source(), order.install());
        Result first = once(order, manifests);
        boolean more = first.mayLackFiles()
                && !manifests.digest().equals(order.source().digest());
        return (more ? once(order, order.source()) : first).installed();
    }

    private Result once(Order order, Tree given) {
        String key = DigestUtils.sha256Hex(Json.mapper()
                .writeValueAsBytes(List.of(
                        order.tenant(),
                        order.imageId(),
                        order.install().run(),
                        new TreeMap<>(order.kit().env()),
                        settings.hosts().toString(),
                        given.digest())));
        Slot slot = slot(key);
        try {
            slot.lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        }
        try {
            Optional<Installed> known = Optional.ofNullable(slot.known.get()).flatMap(Function.identity());
            if (known.isEmpty()) {
                known = cache.find(key).map(packed -> Installed.from(packed, given, CACHED));
            }
            Result result = known.isPresent() ? new Result(known.get(), false) : run(order, given, key);
            if (result.installed().failure() == null) {
                slot.known = new SoftReference<>(
                        Optional.of(new Installed(result.installed().files(), CACHED, null)));
            }
            return result;
        } catch (IOException e) {
            throw new FixproofException(
                    ErrorCode.INTERNAL,
                    "The install cache cannot be used (%s). Point FIXPROOF_INSTALL_CACHE at a writable folder."
                            .formatted(e),
                    e);
        } finally {
            slot.lock.unlock();
        }
    }

    private Result run(Order order, Tree given, String key) throws IOException {
        Path file = cache.newFile();
        try {
            InstallRun run;
            try (OutputStream packed = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
                    Cell cell = order.cells().apply(InstallRun.cellFor(order.tenant(), order.kit(), given))) {
                run = InstallRun.in(cell, order.kit(), order.install(), given, settings, packed);
            }
            Installed installed = run.failure() == null
                    ? unpack(file, given, run.log())
                    : new Installed(Tree.EMPTY, run.log(), run.failure());
            if (installed.failure() == null) {
                cache.keep(key, file);
            }
            return new Result(installed, run.mayLackFiles());
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static Installed unpack(Path file, Tree given, String log) throws IOException {
        try {
            return Installed.from(InstallCache.read(file), given, log);
        } catch (FixproofException e) {
            if (e.code().blame() == ErrorCode.Blame.INPUT) {
                return new Installed(Tree.EMPTY, log, "left files that cannot be kept (%s)".formatted(e.getMessage()));
            }
            throw e;
        }
    }

    private synchronized Slot slot(String key) {
        slots.values().removeIf(slot -> System.nanoTime() - slot.madeNanos > InstallCache.MAX_AGE.toNanos());
        Slot slot = slots.computeIfAbsent(key, unused -> new Slot());
        if (slots.size() > MAX_UNPACKED) {
            slots.remove(slots.keySet().iterator().next());
        }
        return slot;
    }
}
