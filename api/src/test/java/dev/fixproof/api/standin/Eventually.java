package dev.fixproof.api.standin;

import static org.awaitility.Awaitility.await;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Waits for the service's jobs. */
public final class Eventually {
    private Eventually() {}

    public static void holds(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).pollDelay(Duration.ZERO).until(condition);
    }

    /** What the path shows, once its status is none of these. */
    public static Reply past(Client client, String path, String... statuses) {
        holds(() -> {
            Reply reply = client.get(path);
            return reply.status() == 200 && !List.of(statuses).contains(reply.text("status"));
        });
        return client.get(path);
    }

    /** A finding's latest loop, once it has ended. */
    public static Reply loopEnds(Client client, String finding) {
        return past(client, finding + "/autofix", "confirming", "asking", "proving");
    }
}
