package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.sandbox.Loopback;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A target that gives these responses in turn, one char a byte. */
final class ScriptedLoopback implements Loopback {
    /** At the end of a response: the target then says no more. */
    static final String HANG = "<hang>";
    /** At the end of a response: the target then never stops. */
    static final String FLOOD = "<flood>";

    private final List<String> responses;
    private final List<ByteArrayOutputStream> requests = new ArrayList<>();

    ScriptedLoopback(String... responses) {
        this.responses = List.of(responses);
    }

    List<String> requests() {
        return requests.stream().map(bytes -> bytes.toString(UTF_8)).toList();
    }

    @Override
    public Connection connect(int port, Duration timeout) {
        String response = responses.get(requests.size());
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        requests.add(request);
        InputStream start = new ByteArrayInputStream(response.replace(HANG, "").getBytes(ISO_8859_1));
        InputStream input = new SequenceInputStream(start, new InputStream() {
            @Override
            public int read() throws IOException {
                return read(new byte[1], 0, 1) < 0 ? -1 : 0;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (response.endsWith(HANG)) {
                    throw new SocketTimeoutException();
                }
                return response.endsWith(FLOOD) ? length : -1;
            }
        });
        return new Connection() {
            @Override
            public InputStream input() {
                return input;
            }

            @Override
            public OutputStream output() {
                return request;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public CompletableFuture<Boolean> awaitPort(int port, Duration timeout) {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public Listener listen(Consumer<Connection> handler) {
        throw new UnsupportedOperationException();
    }
}
