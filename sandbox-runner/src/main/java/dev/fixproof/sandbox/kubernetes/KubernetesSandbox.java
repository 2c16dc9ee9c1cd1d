package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.pool.CellPool;
import dev.fixproof.sandbox.stream.Background;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cells as single-use Pods. The cluster is the one that this process runs in, or else the one in its kubeconfig. */
public final class KubernetesSandbox implements Sandbox {
    private static final Duration TIDY_EVERY = Duration.ofMinutes(1);
    private static final Duration IDLE_LIFE = Duration.ofMinutes(15);

    private final Cluster cluster;
    private final PodImages images;
    private final CellPool pool;

    /**
     * Where and how cells run.
     *
     * @param canary an address of the deployment's own that answers the runner, and must not answer a cell
     * @param registry what holds the {@code fixproof/*} images; with none, they must be on the nodes
     * @param cpuShare the part of its processor limit that a container asks the scheduler for
     * @param startTimeout how long a Pod may take to be scheduled, fetch its images and start
     * @param deadline how long a Pod may live
     */
    public record Settings(
            String namespace,
            InetSocketAddress canary,
            @Nullable String registry,
            @Nullable String runtimeClass,
            Map<String, String> nodeSelector,
            double cpuShare,
            Duration startTimeout,
            Duration deadline,
            int warmCells) {}

    private KubernetesSandbox(Settings settings) {
        Cluster connected = new Cluster(settings);
        PodImages known = new PodImages(connected, IDLE_LIFE);
        this.cluster = connected;
        this.images = known;
        this.pool = new CellPool(settings.warmCells(), true, spec -> PodCell.start(connected, known, spec));
    }

    /** Returns at once. While the cluster does not answer, each call that needs it throws {@code ENGINE_UNAVAILABLE}. */
    public static KubernetesSandbox connect(Settings settings) {
        KubernetesSandbox sandbox = new KubernetesSandbox(settings);
        Background.THREADS.execute(sandbox::tidy);
        return sandbox;
    }

    @Override
    public Cell open(CellSpec spec) {
        return pool.open(spec);
    }

    @Override
    public void prepare(CellSpec spec, int count) {
        pool.prepare(spec, count);
    }

    @Override
    public String imageId(String image) {
        return images.find(image).id();
    }

    public CellPool pool() {
        return pool;
    }

    /** The value of the label {@code dev.fixproof.runner} on this sandbox's Pods. */
    public String runner() {
        return cluster.runner();
    }

    @Override
    public void close() {
        cluster.close();
    }

    private void tidy() {
        if (cluster.isClosed()) {
            return;
        }
        Background.after(TIDY_EVERY, this::tidy);
        try {
            pool.expire(Instant.now().minus(IDLE_LIFE));
            cluster.sweep();
        } catch (FixproofException e) {
            // The cluster does not answer, which whoever opens a cell is told. The next round tries again.
        }
    }
}
