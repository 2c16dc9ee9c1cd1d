package dev.fixproof.core.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Loopback;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every address that is connected to here is the test's own server. */
class GatewayTest {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private ServerSocket server;
    private String address;

    @BeforeEach
    void startServer() throws IOException {
        server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        address = "127.0.0.1:" + server.getLocalPort();
        new Thread(() -> {
                    try (Socket client = server.accept()) {
                        BufferedReader in =
                                new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
                        in.lines().takeWhile(line -> !line.isEmpty()).forEach(heard::add);
                        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\nwelcome".getBytes(ISO_8859_1));
                    } catch (IOException neverCalled) {
                        // The test is over.
                    }
                })
                .start();
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    @Test
    void tunnelsToAnAllowedHost() throws IOException {
        assertThat(ask(gateway(address), "CONNECT " + address + " HTTP/1.1\r\n\r\nhello\r\n\r\n"))
                .startsWith("HTTP/1.1 200 Connection")
                .endsWith("welcome");
        assertThat(heard).containsExactly("hello");
    }

    @Test
    void refusesAnotherPortOrNameAndSaysWhatWouldAllowIt() throws IOException {
        Gateway gateway = gateway("127.0.0.1, registry.test");

        assertThat(ask(gateway, "CONNECT " + address + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 403");
        assertThat(ask(gateway, "GET http://registry.test@" + address + "/ HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 403");
        assertThat(heard).isEmpty();
        assertThat(gateway.refusal().orElseThrow())
                .contains("FIXPROOF_INSTALL_HOSTS=127.0.0.1,registry.test," + address);
    }

    @Test
    void allowsExactNamesOnWebPorts() {
        AllowedHosts hosts = AllowedHosts.parse(List.of("https://Registry.test/path/"));

        assertThat(hosts.allows(Destination.parse("REGISTRY.test.:443", 0).orElseThrow()))
                .isTrue();
        assertThat(List.of("registry.test:22", "sub.registry.test:443", "registry.test.other.test:443"))
                .noneMatch(other -> hosts.allows(Destination.parse(other, 0).orElseThrow()));
        assertThatThrownBy(() -> AllowedHosts.parse(List.of("*.test"))).hasMessageContaining("no wildcard");
    }

    @Test
    void passesOneRequestOnToTheOperatorsProxyWithItsCredentials() throws IOException {
        Gateway gateway = gateway(Map.of("HTTP_PROXY", "http://me:pw@" + address), "registry.test");

        ask(
                gateway,
                "GET http://registry.test/a HTTP/1.1\r\nHost: other.test\r\nProxy-Authorization: x\r\nAccept: */*\r\n\r\nGET http://other.test/ HTTP/1.1\r\n\r\n");

        assertThat(heard)
                .containsExactly(
                        "GET http://registry.test/a HTTP/1.1",
                        "Host: registry.test",
                        "Connection: close",
                        "Proxy-Authorization: Basic bWU6cHc=",
                        "Accept: */*");
    }

    @Test
    void tunnelsThroughTheOperatorsProxy() throws IOException {
        assertThat(ask(
                        gateway(Map.of("https_proxy", address), "registry.test"),
                        "CONNECT registry.test:443 HTTP/1.1\r\n\r\n"))
                .endsWith("established\r\n\r\nwelcome");
        assertThat(heard).startsWith("CONNECT registry.test:443 HTTP/1.1");
    }

    @Test
    void anAllowedHostThatIsDownIsAnOutage() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String down = "127.0.0.1:" + notListening.getLocalPort();
            Gateway gateway = gateway(down);

            assertThat(ask(gateway, "CONNECT " + down + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 502");
            assertThat(gateway.outage()).isPresent();

            ask(gateway, "CONNECT " + address + " HTTP/1.1\r\n\r\n");
            assertThat(gateway.refusal()).isPresent();
            assertThatThrownBy(() -> failedInstall(gateway, "")).hasMessageContaining("could not use its registry");
        }
    }

    @Test
    void aDownloadThatBreaksOffIsAnOutageAndAMissingVersionIsNot() {
        assertThatThrownBy(() -> failedInstall(gateway(""), "Premature end of Content-Length delimited message body"))
                .hasMessageContaining("could not use its registry");
        assertThat(failedInstall(gateway(""), "npm error code ETARGET").failure())
                .isEqualTo("exited with 1");
    }

    private static InstallRun failedInstall(Gateway gateway, String log) {
        return InstallRun.failed(new Exit(1, Set.of(), ""), log, gateway, Duration.ofSeconds(1));
    }

    private static Gateway gateway(String hosts) {
        return gateway(Map.of(), hosts);
    }

    private static Gateway gateway(Map<String, String> environment, String hosts) {
        return new Gateway(InstallSettings.from(environment, List.of(hosts)));
    }

    private static String ask(Gateway gateway, String request) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        try (PipedOutputStream stillOpen = new PipedOutputStream()) {
            InputStream input = new SequenceInputStream(
                    new ByteArrayInputStream(request.getBytes(ISO_8859_1)), new PipedInputStream(stillOpen));
            gateway.serve(new Loopback.Connection() {
                @Override
                public InputStream input() {
                    return input;
                }

                @Override
                public OutputStream output() {
                    return answer;
                }

                @Override
                public void close() {}
            });
        }
        return answer.toString(ISO_8859_1);
    }
}
