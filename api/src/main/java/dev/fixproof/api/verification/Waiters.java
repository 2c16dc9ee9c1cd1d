package dev.fixproof.api.verification;

import dev.fixproof.api.database.Signals;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Requests that wait for a verification or a kit check to end, in whichever process. A waiting one is a future in a set. */
@Component
public class Waiters {
    private static final int LONGEST_WAIT_SECONDS = 300;

    private record Waiter(UUID subject, CompletableFuture<Boolean> woken) {}

    private final Set<Waiter> waiting = ConcurrentHashMap.newKeySet();
    private final Signals signals;
    private final Executor readers;
    private volatile boolean closing;

    Waiters(Signals signals, @Qualifier("applicationTaskExecutor") Executor readers) {
        this.signals = signals;
        this.readers = readers;
        signals.listen(ProofQueue.ENDED, id -> wake(UUID.fromString(id)::equals), () -> wake(id -> true));
    }

    /** Wakes those who wait for it, once the current transaction commits. */
    public void announceEnd(UUID id) {
        signals.send(ProofQueue.ENDED, id);
    }

    public <T> CompletableFuture<T> await(UUID id, int seconds, Supplier<T> read, Predicate<T> hasEnded) {
        return await(id, Duration.ofSeconds(Math.min(seconds, LONGEST_WAIT_SECONDS)), read, hasEnded);
    }

    private <T> CompletableFuture<T> await(UUID id, Duration patience, Supplier<T> read, Predicate<T> hasEnded) {
        Instant deadline = Instant.now().plus(patience);
        // Listening starts before the read, so that an end between the two is not missed.
        Waiter waiter = new Waiter(id, new CompletableFuture<>());
        waiting.add(waiter);
        T now;
        try {
            now = read.get();
        } catch (RuntimeException e) {
            waiting.remove(waiter);
            throw e;
        }
        if (hasEnded.test(now) || closing || patience.toMillis() <= 0) {
            waiting.remove(waiter);
            return CompletableFuture.completedFuture(now);
        }
        return waiter.woken()
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .thenComposeAsync(
                        signalled -> {
                            waiting.remove(waiter);
                            return await(
                                    id,
                                    signalled ? Duration.between(Instant.now(), deadline) : Duration.ZERO,
                                    read,
                                    hasEnded);
                        },
                        readers);
    }

    /** Answers everyone with what is known, or a shutdown would wait for them. */
    @EventListener(ContextClosedEvent.class)
    void dismiss() {
        closing = true;
        wake(id -> true);
    }

    private void wake(Predicate<UUID> concerned) {
        waiting.stream().filter(waiter -> concerned.test(waiter.subject())).forEach(waiter -> waiter.woken()
                .complete(true));
    }
}
