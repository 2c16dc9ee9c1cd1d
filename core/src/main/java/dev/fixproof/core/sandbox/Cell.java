package dev.fixproof.core.sandbox;

import dev.fixproof.core.tree.Tree;

/** Single-use containers that share a loopback interface and nothing else. */
public interface Cell extends AutoCloseable {

    Isolation isolation();

    /** Where the code under test runs. */
    Container app();

    Container service(String name);

    /** The container that {@link CellSpec#kitPlace()} names: {@link #app()} itself, or one with no source. */
    Container scripts();

    /** Fills {@code /kit} in {@link #scripts()}, once, so that nothing running there can change it. */
    void installKit(Tree files);

    Loopback loopback();

    /** Returns at once; the containers are removed off the caller's path. */
    @Override
    void close();
}
