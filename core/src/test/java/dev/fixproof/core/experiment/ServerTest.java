package dev.fixproof.core.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Loopback;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ServerTest {

    @Test
    void oneUnansweredWaitIsNoDeath() {
        assertThat(whosePortAccepts(false, true).death()).isEmpty();
        assertThat(whosePortAccepts(false, false).death()).contains("no longer accepts connections on port 80");
    }

    private static Server whosePortAccepts(Boolean... inTurn) {
        Iterator<Boolean> accepts = List.of(inTurn).iterator();
        Supplier<CompletableFuture<Boolean>> port = () -> CompletableFuture.completedFuture(accepts.next());
        return new Server(
                answering(Container.class, Set::of),
                answering(Loopback.class, port),
                answering(Daemon.class, CompletableFuture::new),
                80,
                Duration.ofSeconds(1));
    }

    private static <T> T answering(Class<T> type, Supplier<?> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> answer.get()));
    }
}
