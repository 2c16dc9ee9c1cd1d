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

/** Requests that wait for a verification to end, in whichever process. A waiting one is a future in a set. */
@Component
class Waiters {
    private record Waiter(UUID verification, CompletableFuture<Boolean> woken) {}

    private final Set<Waiter> waiting = ConcurrentHashMap.newKeySet();
    private final Executor readers;
    private volatile boolean closing;

    Waiters(Signals signals, @Qualifier("applicationTaskExecutor") Executor readers) {
        this.readers = readers;
        signals.listen(ProofQueue.ENDED, id -> wake(UUID.fromString(id)::equals), () -> wake(id -> true));
    }

    CompletableFuture<Verification> await(UUID id, Duration patience, Supplier<Verification> read) {
        Instant deadline = Instant.now().plus(patience);
        // Listening starts before the read, so that an end between the two is not missed.
        Waiter waiter = new Waiter(id, new CompletableFuture<>());
        waiting.add(waiter);
        Verification now;
        try {
            now = read.get();
        } catch (RuntimeException e) {
            waiting.remove(waiter);
            throw e;
        }
        if (now.hasEnded() || closing || patience.toMillis() <= 0) {
            waiting.remove(waiter);
            return CompletableFuture.completedFuture(now);
        }
        return waiter.woken()
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .thenComposeAsync(
                        signalled -> {
                            waiting.remove(waiter);
                            return await(
                                    id, signalled ? Duration.between(Instant.now(), deadline) : Duration.ZERO, read);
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
        waiting.stream().filter(waiter -> concerned.test(waiter.verification())).forEach(waiter -> waiter.woken()
                .complete(true));
    }
}
