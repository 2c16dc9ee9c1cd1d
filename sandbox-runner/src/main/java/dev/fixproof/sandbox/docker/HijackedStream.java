package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.dockerjava.transport.SSLConfig;
import com.github.dockerjava.transport.UnixSocket;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * A connection that the engine has turned into a process's standard streams. It is opened here because docker-java
 * copies stdin a kilobyte at a time on a thread of its own, which prints a stack trace when the container ends.
 */
final class HijackedStream implements AutoCloseable {
    private static final int STDERR = 2;
    private static final int LONGEST_HEAD = 16 << 10;

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;

    private HijackedStream(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(socket.getInputStream(), 64 << 10);
        this.out = socket.getOutputStream();
    }

    static HijackedStream open(Endpoint endpoint, String path, byte[] body) throws IOException {
        HijackedStream stream = new HijackedStream(connect(endpoint));
        try {
            stream.upgrade(path, body);
            return stream;
        } catch (IOException e) {
            stream.close();
            throw e;
        }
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
        try {
            socket.close();
        } catch (IOException e) {
            // The descriptor is released all the same.
        }
    }

    private void upgrade(String path, byte[] body) throws IOException {
        out.write(("POST " + path + " HTTP/1.1\r\nHost: docker\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n"
                        + "Content-Type: application/json\r\nContent-Length: " + body.length + "\r\n\r\n"
                        + new String(body, ISO_8859_1))
                .getBytes(ISO_8859_1));
        out.flush();
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = in.read();
            if (next < 0 || head.length() > LONGEST_HEAD) {
                throw new IOException("it did not attach to the container");
            }
            head.append((char) next);
        }
        if (!head.toString().matches("(?s)HTTP/1\\.[01] (101|200) .*")) {
            throw new IOException(head.substring(0, head.indexOf("\r")));
        }
    }

    private static Socket connect(Endpoint endpoint) throws IOException {
        if (endpoint.isUnix()) {
            Socket socket = UnixSocket.get(endpoint.host().getPath());
            socket.connect(null);
            return socket;
        }
        String host = endpoint.host().getHost();
        Socket socket = new Socket(host, endpoint.host().getPort());
        socket.setTcpNoDelay(true);
        SSLConfig tls = DockerEngine.tls(endpoint);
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
