package dev.fixproof.core.experiment;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work that runs beside its owner, and is interrupted when the owner leaves. */
final class Tasks implements AutoCloseable {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "experiment");
        thread.setDaemon(true);
        return thread;
    });

    private final List<Future<?>> started = new ArrayList<>();

    synchronized <T> Future<T> start(Callable<T> work) {
        Future<T> future = THREADS.submit(work);
        started.add(future);
        return future;
    }

    /** Waits, and throws what the work threw. */
    static <T> T join(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } catch (CancellationException e) {
            throw new FixproofException(ErrorCode.CANCELLED, "The work was cancelled.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException fault) {
                throw fault;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    @Override
    public synchronized void close() {
        started.forEach(future -> future.cancel(true));
    }
}
