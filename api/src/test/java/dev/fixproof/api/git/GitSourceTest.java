package dev.fixproof.api.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against real git, behind a stand-in for a forge's HTTP front, written from git's gitprotocol-http page. */
class GitSourceTest {
    private static final String ROUTE = "/projects/shop/repository";
    private static final String TOKEN = "a-secret-token";

    @TempDir
    Path repository;

    private final Client admin = TestService.newTenant();
    private final List<String> heardByOthers = new CopyOnWriteArrayList<>();
    private HttpServer forge;

    @BeforeEach
    void serveARepository() throws IOException {
        git("init", "--initial-branch=main");
        forge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        forge.createContext("/shop.git", this::uploadPack);
        forge.start();
    }

    @AfterEach
    void stop() {
        forge.stop(0);
    }

    @Test
    void pinsARefToItsCommitAndKeepsNoHistory() throws IOException {
        String first = commit("old.txt");
        git("tag", "-a", "v1", "-m", "v1");
        Files.delete(repository.resolve("old.txt"));
        String second = commit("lib/new.txt");

        Reply connected = connect(url("/shop.git"), "main", TOKEN).expect(200);
        assertThat(connected.text("commit")).isEqualTo(second);
        assertThat(connected.body()).doesNotContain(TOKEN, "sealed");
        assertThat(source().files().keySet()).containsExactly(new RepoPath("lib/new.txt"));

        String third = commit("more.txt");
        assertThat(admin.post(ROUTE + "/fetch", Map.of()).expect(200).text("commit"))
                .isEqualTo(third);
        assertThat(connect(url("/shop.git"), "v1", TOKEN).expect(200).text("commit"))
                .isEqualTo(first);
        assertThat(connect(url("/shop.git"), second, TOKEN).expect(200).text("commit"))
                .isEqualTo(second);
        admin.delete(ROUTE).expect(204);
        admin.post(ROUTE + "/fetch", Map.of()).expect(404);
    }

    @Test
    void aRemoteThatDoesNotWorkIsExplainedAndReplacesNothing() throws IOException {
        String pinned = commit("a.txt");
        connect(url("/shop.git"), "HEAD", TOKEN).expect(200);
        Files.createSymbolicLink(repository.resolve("link"), Path.of("../outside"));
        commit("b.txt");

        assertThat(connect(url("/shop.git"), "main", "wrong").body()).contains("answered 401");
        assertThat(connect(url("/shop.git"), "absent", TOKEN).body()).contains("no branch or tag 'absent'");
        assertThat(connect(url("/shop.git"), "main", TOKEN).body()).contains("leads out");
        assertThat(connect(repository.toUri().toString(), "main", TOKEN).body()).contains("must be an https://");
        assertThat(admin.get(ROUTE).text("commit")).isEqualTo(pinned);
    }

    @Test
    void neitherAnAddressNorARedirectPassesTheGuardAndCredentialsStayWithTheirHost() throws IOException {
        HttpServer forbidden = listener("127.0.0.2");
        HttpServer other = listener("127.0.0.1");
        try {
            String hidden = "http://127.0.0.2:" + forbidden.getAddress().getPort();
            redirect("/hidden.git", hidden);
            redirect("/moved.git", "http://127.0.0.1:" + other.getAddress().getPort());

            assertThat(connect(hidden + "/shop.git", "main", TOKEN).body()).contains("FIXPROOF_PRIVATE_DESTINATIONS");
            assertThat(connect(url("/hidden.git"), "main", TOKEN).body()).contains("FIXPROOF_PRIVATE_DESTINATIONS");
            assertThat(heardByOthers).isEmpty();
            connect(url("/moved.git"), "main", TOKEN);
            assertThat(heardByOthers).containsExactly("authorization: null");
        } finally {
            forbidden.stop(0);
            other.stop(0);
        }
    }

    private HttpServer listener(String address) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(address, 0), 0);
        server.createContext("/", exchange -> {
            heardByOthers.add("authorization: " + exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(404, -1);
        });
        server.start();
        return server;
    }

    private void redirect(String path, String origin) {
        forge.createContext(path, exchange -> {
            exchange.getResponseHeaders().set("Location", origin + exchange.getRequestURI());
            exchange.sendResponseHeaders(302, -1);
        });
    }

    private void uploadPack(HttpExchange exchange) throws IOException {
        String expected = "Basic " + Base64.getEncoder().encodeToString(("x-access-token:" + TOKEN).getBytes(UTF_8));
        if (!expected.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.sendResponseHeaders(401, -1);
            return;
        }
        boolean advertises = exchange.getRequestMethod().equals("GET");
        ProcessBuilder command = new ProcessBuilder(
                "git",
                "upload-pack",
                "--stateless-rpc",
                advertises ? "--advertise-refs" : "--no-strict",
                repository.toString());
        command.environment().put("GIT_PROTOCOL", exchange.getRequestHeaders().getFirst("Git-Protocol"));
        Process git = command.start();
        boolean packed = exchange.getRequestHeaders().containsKey("Content-Encoding");
        try (OutputStream stdin = git.getOutputStream();
                InputStream body =
                        packed ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody()) {
            body.transferTo(stdin);
        }
        exchange.getResponseHeaders()
                .set("Content-Type", "application/x-git-upload-pack-" + (advertises ? "advertisement" : "result"));
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream out = exchange.getResponseBody()) {
            git.getInputStream().transferTo(out);
        }
    }

    private Reply connect(String url, String ref, String token) {
        return admin.put(ROUTE, Map.of("url", url, "ref", ref, "token", token));
    }

    private Tree source() {
        return admin.get("/projects/shop/source").tree();
    }

    private String url(String path) {
        return "http://127.0.0.1:" + forge.getAddress().getPort() + path;
    }

    private String commit(String file) throws IOException {
        Files.createDirectories(repository.resolve(file).getParent());
        Files.writeString(repository.resolve(file), file);
        git("add", "-A");
        git("commit", "-m", file);
        return git("rev-parse", "HEAD");
    }

    private String git(String... arguments) throws IOException {
        List<String> command = Stream.concat(
                        Stream.of("git", "-c", "user.name=A", "-c", "user.email=a@example.com"), Stream.of(arguments))
                .toList();
        return new String(
                        new ProcessBuilder(command)
                                .directory(repository.toFile())
                                .start()
                                .getInputStream()
                                .readAllBytes(),
                        UTF_8)
                .strip();
    }
}
