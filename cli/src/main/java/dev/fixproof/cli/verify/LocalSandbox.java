package dev.fixproof.cli.verify;

import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.docker.DockerSandbox;

/**
 * This machine's engine, for one run; Ctrl-C closes it too. It connects in the background while the caller reads its
 * inputs, so a missing engine shows on first use.
 */
public final class LocalSandbox implements Sandbox {
    /** The one tenant of a local run. */
    public static final String TENANT = "local";

    private final Sandbox engine;
    private final ExitHook closer;

    private LocalSandbox(Sandbox engine) {
        this.engine = engine;
        this.closer = new ExitHook(engine::close);
    }

    public static LocalSandbox start() {
        return new LocalSandbox(DockerSandbox.connect(DockerSandbox.Settings.oneShot()));
    }

    @Override
    public Cell open(CellSpec spec) {
        return engine.open(spec);
    }

    @Override
    public void prepare(CellSpec spec, int count) {
        engine.prepare(spec, count);
    }

    @Override
    public String imageId(String image) {
        return engine.imageId(image);
    }

    @Override
    public void close() {
        closer.close();
    }
}
