package dev.fixproof.cli.shell;

/** A clean-up that runs once: when it is closed, or on Ctrl-C or SIGTERM if that comes first. */
public final class ExitHook implements AutoCloseable {
    private static volatile boolean interrupted;

    private final Runnable cleanUp;
    private final Thread hook;
    private boolean done;

    public ExitHook(Runnable cleanUp) {
        this.cleanUp = cleanUp;
        this.hook = new Thread(this::onSignal, "clean-up");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** True once the process is being stopped. Whatever fails from then on is the clean-up's doing, and no news. */
    public static boolean isInterrupted() {
        return interrupted;
    }

    @Override
    public void close() {
        runOnce();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            interrupted = true;
        }
    }

    private void onSignal() {
        interrupted = true;
        runOnce();
    }

    // Synchronized, so that a signal in the middle of close() waits for the clean-up to end.
    private synchronized void runOnce() {
        if (!done) {
            done = true;
            cleanUp.run();
        }
    }
}
