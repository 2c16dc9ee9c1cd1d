package dev.fixproof.core.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Loopback.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One install's only way out: an HTTP proxy that runs outside the cell, and connects to allowed hosts alone. */
final class Gateway implements AutoCloseable {
    private static final int MAX_HEAD = 64 << 10;
    private static final int MAX_NAMED = 8;
    private static final int CONNECT_MILLIS = 20_000;
    private static final Pattern TUNNEL = Pattern.compile("CONNECT (\\S+) HTTP/1\\.[01]");
    private static final Pattern FETCH = Pattern.compile("(GET|HEAD) http://([^/\\s]+)(/[!-~]*)? HTTP/1\\.[01]");
    private static final Pattern HEADER = Pattern.compile("[\\w-]+:[\\t -~]*");
    private static final Pattern HOP_HEADER = Pattern.compile(
            "(?i)(host|connection|keep-alive|upgrade|te|content-length|transfer-encoding|proxy-[\\w-]*):.*");

    private final InstallSettings settings;
    private final Set<Destination> refused = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable String> outage = new AtomicReference<>();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Gateway(InstallSettings settings) {
        this.settings = settings;
    }

    /** What was refused, with the mend, as words that follow "because". */
    Optional<String> refusal() {
        return refused.isEmpty()
                ? Optional.empty()
                : Optional.of(settings.hosts().mendFor(refused));
    }

    /** Why an allowed host could not be reached. */
    Optional<String> outage() {
        return Optional.ofNullable(outage.get());
    }

    void serve(Connection client) {
        Socket server = new Socket(Proxy.NO_PROXY);
        sockets.add(server);
        try (client;
                server) {
            if (!closed) {
                route(readHead(client.input()), client, server);
            }
        } catch (IOException | FixproofException ended) {
            // Either end may hang up at any time. The install's exit code says whether that mattered.
        } finally {
            sockets.remove(server);
        }
    }

    @Override
    public void close() {
        closed = true;
        sockets.forEach(IOUtils::closeQuietly);
    }

    private void route(List<String> head, Connection client, Socket server) throws IOException {
        Matcher tunnel = TUNNEL.matcher(head.get(0));
        Matcher fetch = FETCH.matcher(head.get(0));
        boolean isTunnel = tunnel.matches();
        if (!isTunnel && !fetch.matches()) {
            reply(client, "405 Method Not Allowed");
            return;
        }
        Destination destination = (isTunnel
                        ? Destination.parse(tunnel.group(1), 443)
                        : Destination.parse(fetch.group(2), 80))
                .orElse(null);
        if (destination == null || !settings.hosts().allows(destination)) {
            if (destination != null && refused.size() < MAX_NAMED) {
                refused.add(destination);
            }
            reply(client, "403 Forbidden");
            return;
        }
        Upstream.Hop hop;
        try {
            hop = connect(server, destination, isTunnel);
        } catch (IOException e) {
            outage.set("%s could not be reached (%s)".formatted(destination, e.getMessage()));
            reply(client, "502 Bad Gateway");
            return;
        }
        if (isTunnel) {
            send(client.output(), "HTTP/1.1 200 Connection established\r\n\r\n");
            forwardInBackground(client, server);
        } else {
            // Nothing more is read from the client: a second request could name another host to an upstream proxy.
            send(server.getOutputStream(), rewritten(fetch, head, destination, hop));
        }
        pump(server.getInputStream(), client.output());
    }

    private Upstream.@Nullable Hop connect(Socket server, Destination destination, boolean tunnel) throws IOException {
        Upstream.Hop hop = settings.upstream().hopTo(destination, tunnel).orElse(null);
        Destination next = hop == null ? destination : hop.address();
        server.setTcpNoDelay(true);
        server.connect(new InetSocketAddress(next.host(), next.port()), CONNECT_MILLIS);
        if (hop != null && tunnel) {
            String authority = destination.authority();
            send(
                    server.getOutputStream(),
                    "CONNECT %s HTTP/1.1\r\nHost: %s\r\n%s\r\n".formatted(authority, authority, hop.credentials()));
            server.setSoTimeout(CONNECT_MILLIS);
            String status = readHead(server.getInputStream()).get(0);
            server.setSoTimeout(0);
            if (!status.matches("HTTP/1\\.[01] 2\\d\\d.*")) {
                throw new IOException("the upstream proxy answered %.80s".formatted(status));
            }
        }
        return hop;
    }

    private static String rewritten(
            Matcher fetch, List<String> head, Destination destination, Upstream.@Nullable Hop hop) {
        String host = destination.port() == 80 ? destination.host() : destination.authority();
        String path = Optional.ofNullable(fetch.group(3)).orElse("/");
        StringBuilder request = new StringBuilder("%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n%s"
                .formatted(
                        fetch.group(1),
                        hop == null ? path : "http://" + host + path,
                        host,
                        hop == null ? "" : hop.credentials()));
        head.stream()
                .skip(1)
                .filter(line -> HEADER.matcher(line).matches()
                        && !HOP_HEADER.matcher(line).matches())
                .forEach(line -> request.append(line).append("\r\n"));
        return request.append("\r\n").toString();
    }

    private static void forwardInBackground(Connection client, Socket server) {
        Thread thread = new Thread(
                () -> {
                    try (server) {
                        pump(client.input(), server.getOutputStream());
                    } catch (IOException | FixproofException ended) {
                        // Closing the socket ends the other direction too.
                    }
                },
                "install-tunnel");
        thread.setDaemon(true);
        thread.start();
    }

    private static void pump(InputStream from, OutputStream to) throws IOException {
        byte[] buffer = new byte[32 << 10];
        for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
            to.write(buffer, 0, length);
            to.flush();
        }
    }

    /** A byte at a time, since what follows the head belongs to the tunnel. */
    private static List<String> readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0 || head.length() == MAX_HEAD) {
                throw new IOException("no HTTP head came");
            }
            head.append((char) next);
        }
        return List.of(head.toString().split("\r\n", -1));
    }

    private static void reply(Connection client, String status) throws IOException {
        send(client.output(), "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    }

    private static void send(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(ISO_8859_1));
        out.flush();
    }
}
