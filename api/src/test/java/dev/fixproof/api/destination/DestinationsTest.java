package dev.fixproof.api.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.standin.LocalServer;
import dev.fixproof.api.standin.LocalServer.Said;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest {
    private static Reply send(Call.ChosenBy chosenBy, String url, Duration timeout, String... allowed)
            throws IOException {
        try (Destinations destinations = new Destinations(new Destinations.Settings(List.of(allowed)))) {
            return destinations.send(new Call(chosenBy, "POST", URI.create(url), Map.of(), "{}", timeout, 10));
        }
    }

    private static Reply send(String url, String... allowed) throws IOException {
        return send(Call.ChosenBy.TENANT, url, Duration.ofSeconds(20), allowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"})
    void refusesLoopbackHoweverItIsSpelled(String host) {
        try (LocalServer server = new LocalServer(asked -> Said.of(200, ""))) {
            assertThatThrownBy(() -> send(server.url().replace("127.0.0.1", host)))
                    .isInstanceOfSatisfying(
                            NoReply.class, e -> assertThat(e.why()).isEqualTo(NoReply.Why.FORBIDDEN));
            assertThat(server.asked()).isEmpty();
        }
    }

    @Test
    void theOperatorsOwnConnectionIsNotLentToATenant() throws IOException {
        try (LocalServer server = new LocalServer(asked -> Said.of(200, ""));
                Destinations destinations = new Destinations(new Destinations.Settings(List.of()))) {
            Function<Call.ChosenBy, Reply> send = by -> destinations.send(
                    new Call(by, "GET", URI.create(server.url()), Map.of(), null, Duration.ofSeconds(20), 10));

            assertThat(send.apply(Call.ChosenBy.OPERATOR).status()).isEqualTo(200);
            assertThatThrownBy(() -> send.apply(Call.ChosenBy.TENANT)).isInstanceOf(NoReply.class);
            assertThat(server.asked()).hasSize(1);
        }
    }

    @Test
    void followsNoRedirect() throws IOException {
        try (LocalServer other = new LocalServer(asked -> Said.of(200, ""));
                LocalServer first = new LocalServer(asked -> new Said(307, "", Map.of("Location", other.url())))) {
            assertThat(send(first.url(), "127.0.0.1").status()).isEqualTo(307);
            assertThat(other.asked()).isEmpty();
        }
    }

    @Test
    void keepsOnlyTheStartOfALongAnswer() throws IOException {
        try (LocalServer server = new LocalServer(asked -> Said.of(200, "x".repeat(1 << 20)))) {
            Reply reply = send(server.url(), "127.0.0.0/8");

            assertThat(reply.body()).hasSize(10);
            assertThat(reply.cut()).isTrue();
        }
    }

    @Test
    void givesUpOnASilentServer() {
        try (LocalServer server = new LocalServer(asked -> {
            LocalServer.hold(new CountDownLatch(1));
            return Said.of(200, "");
        })) {
            assertThatThrownBy(() -> send(Call.ChosenBy.OPERATOR, server.url(), Duration.ofMillis(300)))
                    .isInstanceOf(NoReply.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hooks.example",
                "file:///tmp/x",
                "https://me:secret@hooks.example",
                "https://hooks.example/a b",
                "https://hooks.example:99999"
            })
    void storesOnlyPlainWebAddresses(String url) {
        assertThatThrownBy(() -> Destinations.parse("url", url))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("'url'");
    }
}
