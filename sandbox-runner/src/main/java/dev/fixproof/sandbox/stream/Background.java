package dev.fixproof.sandbox.stream;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * The threads that do the sandbox's I/O. Callers only wait for them, since an interrupt closes any channel that its
 * thread is using, and would leave a container half made or a shared stream broken.
 */
public final class Background {
    /** How long a part of our own may take to answer, on a starved machine too. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    public static final Executor THREADS = Executors.newCachedThreadPool(Background::daemon);

    private Background() {}

    public static <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, THREADS);
    }

    public static void after(Duration delay, Runnable work) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, THREADS)
                .execute(work);
    }

    /** Runs tasks in order, and holds no thread while it is idle. */
    public static Executor inOrder() {
        return new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Background::daemon);
    }

    /** Waits for work that bounds its own time. */
    public static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } catch (ExecutionException e) {
            throw fault(e);
        }
    }

    /** Whether the work ended in time. Its failure is thrown. */
    public static boolean endsWithin(Future<?> work, Duration time) {
        try {
            work.get(time.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } catch (ExecutionException e) {
            throw fault(e);
        }
    }

    /** The fault behind a failed future, as a new exception with this thread's stack. */
    public static FixproofException fault(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && (failure instanceof ExecutionException || failure instanceof CompletionException)) {
            return fault(cause);
        }
        return failure instanceof FixproofException known
                ? new FixproofException(known.code(), known.getMessage(), known)
                : new FixproofException(ErrorCode.INTERNAL, "The sandbox failed: " + failure, failure);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "fixproof-sandbox");
        thread.setDaemon(true);
        return thread;
    }
}
