package dev.fixproof.core.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fixproof.core.sandbox.Loopback;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A listener on a port that only payloads name, so that any connection to it is an attack's doing. */
final class Callbacks {
    private static final byte[] REPLY =
            "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}".getBytes(ISO_8859_1);

    private final Set<String> expected = ConcurrentHashMap.newKeySet();
    private final Set<String> heard = ConcurrentHashMap.newKeySet();
    private final int port;
    private volatile String current = "";

    Callbacks(Loopback loopback) {
        this.port = loopback.listen(this::answer).port();
    }

    int port() {
        return port;
    }

    /** A caller that names no token, as when the app keeps only the host, is put down to this one. */
    void expect(String token) {
        expected.add(token);
        current = token;
    }

    boolean heard(String token) {
        return heard.contains(token);
    }

    private void answer(Loopback.Connection connection) {
        String caller = current;
        try (connection) {
            byte[] start = new byte[8 << 10];
            String request = new String(start, 0, Math.max(0, connection.input().read(start)), ISO_8859_1);
            caller = expected.stream().filter(request::contains).findFirst().orElse(caller);
            heard.add(caller);
            connection.output().write(REPLY);
            connection.output().flush();
        } catch (IOException hungUp) {
            heard.add(caller);
        }
    }
}
