package dev.fixproof.cli.proof;

import dev.fixproof.cli.shell.Background;
import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.proof.Progress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Progress on stderr: one redrawn line on a terminal, plain lines in a pipe. */
public final class ProgressView implements AutoCloseable {
    private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
    private static final long FRAME_MILLIS = 125;

    private final Terminal terminal;
    private final int total;
    private final boolean verbose;
    private final boolean quiet;
    private final long started = System.nanoTime();
    private final List<Watched> running = new ArrayList<>();
    private int begun;
    private boolean closed;

    /**
     * Starts the view.
     *
     * @param verbose a line for every step
     * @param quiet nothing in a pipe, unless verbose
     */
    public ProgressView(Terminal terminal, int total, boolean verbose, boolean quiet) {
        this.terminal = terminal;
        this.total = total;
        this.verbose = verbose;
        this.quiet = quiet;
        if (terminal.isLive()) {
            Background.thread(this::animate).start();
        }
    }

    /** Shows a piece of work for as long as it runs. */
    public <T> T watch(String name, Function<Progress, T> work) {
        Watched watched = new Watched(name);
        synchronized (this) {
            running.add(watched);
            begun++;
            if (!terminal.isLive() && !quiet) {
                terminal.note("Proving %s (%d of %d)".formatted(name, begun, total));
            }
        }
        try {
            return work.apply(watched);
        } finally {
            synchronized (this) {
                running.remove(watched);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        terminal.status("");
    }

    private synchronized void animate() {
        try {
            for (int frame = 0; !closed && !ExitHook.isInterrupted(); frame++) {
                terminal.status("%c %.0fs  %d/%d  %s"
                        .formatted(
                                SPINNER.charAt(frame % SPINNER.length()),
                                seconds(),
                                begun - running.size(),
                                total,
                                running.stream().map(Watched::describe).collect(Collectors.joining("  |  "))));
                wait(FRAME_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        terminal.status("");
    }

    private double seconds() {
        return (System.nanoTime() - started) / 1e9;
    }

    private final class Watched implements Progress {
        private final String name;
        private final Map<Side, Step> steps = new EnumMap<>(Side.class);

        Watched(String name) {
            this.name = name;
        }

        @Override
        public void step(Side side, Step step) {
            synchronized (ProgressView.this) {
                if (steps.put(side, step) != step && verbose) {
                    terminal.note(String.format(
                            Locale.ROOT,
                            "%6.2fs %s: %s: %s",
                            seconds(),
                            name,
                            ProofPrinter.spoken(side),
                            ProofPrinter.spoken(step)));
                }
            }
        }

        String describe() {
            String shortName = name.contains("..") ? name : name.substring(name.lastIndexOf('/') + 1);
            Step patched = steps.getOrDefault(Side.PATCHED, Step.PREPARING);
            Step baseline = steps.getOrDefault(Side.BASELINE, Step.DONE);
            return patched == Step.DONE && baseline != Step.DONE
                    ? shortName + ": baseline " + ProofPrinter.spoken(baseline)
                    : shortName + ": " + ProofPrinter.spoken(patched);
        }
    }
}
