package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.dockerjava.transport.SSLConfig;
import com.github.dockerjava.transport.UnixSocket;
import dev.fixproof.sandbox.stream.Background;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * One call to the engine, on a connection of its own, which an attach turns into a process's standard streams.
 * docker-java supplies the socket. Its HTTP client is not used here: it takes longer to load than a proof takes to
 * run, has no timeout on a Unix socket, and copies stdin on a thread that prints a stack trace when a container ends.
 */
final class Exchange implements AutoCloseable {
    private static final int STDERR = 2;
    private static final int CONNECT_MILLIS = 10_000;
    private static final int LONGEST_HEAD = 16 << 10;
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] (\\d{3})");

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private final CompletableFuture<Boolean> answered = new CompletableFuture<>();
    private String head = "";
    private int status;

    private Exchange(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(socket.getInputStream(), 16 << 10);
        this.out = socket.getOutputStream();
    }

    /** In HTTP/1.0, so that the body is simply all that follows the head. */
    static Exchange call(Endpoint endpoint, String method, String path, byte[] body) throws IOException {
        return open(endpoint, method + " " + path + " HTTP/1.0\r\n", body);
    }

    static Exchange hijack(Endpoint endpoint, String path, byte[] body) throws IOException {
        Exchange exchange =
                open(endpoint, "POST " + path + " HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n", body);
        if (exchange.status != 101 && exchange.status != 200) {
            exchange.close();
            throw new IOException("it refused to attach, with status " + exchange.status);
        }
        exchange.answered.complete(true);
        return exchange;
    }

    private static Exchange open(Endpoint endpoint, String start, byte[] body) throws IOException {
        Exchange exchange = new Exchange(connect(endpoint));
        var unused = exchange.answered
                .completeOnTimeout(false, Background.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        exchange.close();
                    }
                });
        try {
            exchange.send(start, body);
            return exchange;
        } catch (IOException e) {
            exchange.close();
            throw e;
        }
    }

    int status() {
        return status;
    }

    /** Empty if there is none. */
    String header(String name) {
        Matcher line = Pattern.compile("(?im)^" + name + ": *(.*)").matcher(head);
        return line.find() ? line.group(1) : "";
    }

    InputStream body() {
        return in;
    }

    OutputStream stdin() {
        return out;
    }

    /** Each piece of output has a header of eight bytes: its stream, and its length. */
    void pump(OutputStream stdout, OutputStream stderr) throws IOException {
        byte[] buffer = new byte[32 << 10];
        while (in.readNBytes(buffer, 0, 8) == 8) {
            OutputStream target = buffer[0] == STDERR ? stderr : stdout;
            for (int left = ByteBuffer.wrap(buffer).getInt(4); left > 0; ) {
                int count = in.read(buffer, 0, Math.min(left, buffer.length));
                if (count < 0) {
                    return;
                }
                target.write(buffer, 0, count);
                left -= count;
            }
        }
    }

    @Override
    public void close() {
        answered.complete(true);
        try {
            socket.close();
        } catch (IOException e) {
            // The descriptor is released all the same.
        }
    }

    private void send(String start, byte[] body) throws IOException {
        out.write((start + "Host: docker\r\nContent-Type: application/json\r\nContent-Length: " + body.length
                        + "\r\n\r\n" + new String(body, ISO_8859_1))
                .getBytes(ISO_8859_1));
        StringBuilder text = new StringBuilder();
        while (text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
            int next = in.read();
            if (next < 0 || text.length() > LONGEST_HEAD) {
                throw new IOException("it gave no answer");
            }
            text.append((char) next);
        }
        head = text.toString();
        Matcher statusLine = STATUS_LINE.matcher(head);
        if (!statusLine.lookingAt()) {
            throw new IOException("its answer is not HTTP");
        }
        status = Integer.parseInt(statusLine.group(1));
    }

    private static Socket connect(Endpoint endpoint) throws IOException {
        if (endpoint.isUnix()) {
            Socket socket = UnixSocket.get(endpoint.host().getPath());
            socket.connect(null);
            return socket;
        }
        String host = endpoint.host().getHost();
        Socket socket = new Socket();
        socket.connect(new InetSocketAddress(host, endpoint.host().getPort()), CONNECT_MILLIS);
        socket.setTcpNoDelay(true);
        SSLConfig tls = endpoint.tls();
        try {
            SSLContext context = tls == null ? null : tls.getSSLContext();
            if (context == null) {
                return socket;
            }
            SSLSocket secure =
                    (SSLSocket) context.getSocketFactory().createSocket(socket, host, socket.getPort(), true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            return secure;
        } catch (GeneralSecurityException e) {
            socket.close();
            throw new IOException(e);
        }
    }
}
