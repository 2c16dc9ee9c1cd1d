package dev.fixproof.core.experiment;

import static java.util.stream.Collectors.toMap;

import dev.fixproof.core.install.Installed;
import dev.fixproof.core.install.Installer;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where one side of an experiment works: it opens that side's cells, and keeps account of them. */
final class Bench {
    private final Sandbox sandbox;
    private final Installer installer;
    private final String tenant;
    private final Kit kit;
    private final Tree tree;
    private final Progress.Side side;
    private final Progress progress;
    private final AtomicLong cellNanos = new AtomicLong();
    private final AtomicReference<@Nullable Isolation> isolation = new AtomicReference<>();

    private volatile Installed installed = Installed.NOTHING;

    /** The tree is the side's source, before the kit's overlay. */
    Bench(
            Sandbox sandbox,
            Installer installer,
            String tenant,
            Kit kit,
            Tree tree,
            Progress.Side side,
            Progress progress) {
        this.sandbox = sandbox;
        this.installer = installer;
        this.tenant = tenant;
        this.kit = kit;
        this.tree = tree;
        this.side = side;
        this.progress = progress;
    }

    Kit kit() {
        return kit;
    }

    Tree tree() {
        return tree;
    }

    /** Comes before any cell that builds is opened, since what it leaves decides their size. */
    void install() {
        if (kit.install() != null) {
            report(Progress.Step.INSTALLING);
        }
        installed = installFor(tree);
    }

    Installed installFor(Tree source) {
        Kit.Install install = kit.install();
        if (install == null) {
            return Installed.NOTHING;
        }
        long started = System.nanoTime();
        try {
            return installer.install(new Installer.Order(
                    tenant,
                    sandbox.imageId(kit.image()),
                    kit,
                    install,
                    source.overlay(kit.overlay()),
                    this::isolatedCell));
        } finally {
            cellNanos.addAndGet(System.nanoTime() - started);
        }
    }

    Installed installed() {
        return installed;
    }

    boolean isBaseline() {
        return side == Progress.Side.BASELINE;
    }

    Evidence.Mode mode() {
        return kit.target() == null ? Evidence.Mode.LIBRARY : Evidence.Mode.TARGET;
    }

    void report(Progress.Step step) {
        progress.step(side, step);
    }

    CellSpec checksCell() {
        KitPlace beside = kit.target() == null ? KitPlace.APP : KitPlace.SCRIPTS;
        return spec(serviceImages(), kit.runsScripts() ? beside : KitPlace.NOWHERE);
    }

    CellSpec testsCell() {
        return spec(serviceImages(), KitPlace.NOWHERE);
    }

    CellSpec scannerCell() {
        return new CellSpec(tenant, kit.image(), kit.limits(), roomWith(Tree.EMPTY), Map.of(), KitPlace.NOWHERE);
    }

    /** Starts, ahead of need, the cells that so many sides will use. */
    void prepare(int sides) {
        Map<CellSpec, Integer> wanted = new LinkedHashMap<>();
        if (kit.install() == null) {
            wanted.put(checksCell(), sides);
        }
        if (kit.install() == null && kit.tests() != null) {
            wanted.merge(testsCell(), sides, Integer::sum);
        }
        if (kit.scanner() != null) {
            wanted.merge(scannerCell(), sides, Integer::sum);
        }
        wanted.forEach(sandbox::prepare);
    }

    Stage open(CellSpec spec) {
        Cell cell = isolatedCell(spec);
        long opened = System.nanoTime();
        return new Stage(kit, cell, () -> cellNanos.addAndGet(System.nanoTime() - opened));
    }

    private Cell isolatedCell(CellSpec spec) {
        Cell cell = sandbox.open(spec);
        if (!cell.isolation().holds()) {
            cell.close();
            throw new NotIsolated(cell.isolation());
        }
        isolation.set(cell.isolation());
        return cell;
    }

    @Nullable
    Isolation isolation() {
        return isolation.get();
    }

    /** The cells' time since this was last asked, so that a shared baseline is charged once. */
    long takeMillis() {
        return cellNanos.getAndSet(0) / 1_000_000;
    }

    private Map<String, String> serviceImages() {
        return kit.services().stream().collect(toMap(Kit.Service::name, Kit.Service::image));
    }

    private CellSpec spec(Map<String, String> services, KitPlace kitPlace) {
        return new CellSpec(tenant, kit.image(), kit.limits(), roomWith(installed.files()), services, kitPlace);
    }

    private long roomWith(Tree more) {
        return CellSpec.roomFor(tree.bytesOnDisk() + kit.overlay().bytesOnDisk() + more.bytesOnDisk());
    }
}
