package dev.fixproof.sandbox;

import static dev.fixproof.sandbox.ExperimentTest.edits;
import static dev.fixproof.sandbox.ExperimentTest.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.install.InstallSettings;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.sandbox.docker.DockerSandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs in real containers, from a registry that the test starts. */
class InstallTest {
    private static final Map<String, String> PACKAGES = Map.of(
            "/1.0", "show() { cat \"$1\"; }",
            "/1.1", "show() { [ \"${1#/}\" = \"$1\" ] && cat \"$1\"; }");
    private static final String KIT = """
            version: 1
            image: fixproof/node
            env: {REGISTRY: "%s"}
            install: |
              test ! -e /tmp/secret && test -z "$(ls /kit 2>/dev/null)" || exit 9
              curl -fsS "$REGISTRY/$(cat requirements.txt)" -o ~/lib.sh && ln -s /tmp/lib.sh lib.sh
              status=$?; echo "$http_proxy" >proxy; exit $status
            build: '! curl -fs -x "$(cat proxy)" "$REGISTRY/1.0"'
            flag: {file: /tmp/secret}
            attacks: [{name: absolute, run: sh main.sh /tmp/secret}]
            benign: [{name: note, run: sh main.sh note.txt}]
            """;
    private static final Tree SOURCE =
            tree("main.sh", ". ./lib.sh; show \"$1\" # main", "note.txt", "hello", "requirements.txt", "1.0");
    private static final List<String> fetched = new CopyOnWriteArrayList<>();

    @TempDir
    static Path cache;

    private static HttpServer registry;
    private static String host;
    private static Sandbox sandbox;
    private static Prover prover;

    @BeforeAll
    static void start() throws IOException {
        registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.createContext("/", InstallTest::answer);
        registry.start();
        host = "127.0.0.1:" + registry.getAddress().getPort();
        sandbox = DockerSandbox.connect(DockerSandbox.Settings.oneShot());
        prover = allowing(host);
    }

    @AfterAll
    static void stop() {
        sandbox.close();
        registry.stop(0);
    }

    @Test
    void aBumpIsJudgedWithTheNewVersionInstalledAndTheWayOutClosed() {
        Proof proof = prove(prover, "a", "requirements.txt", "1.0", "1.1");

        assertThat(proof.outcome()).as("%s", proof).isEqualTo(Outcome.VERIFIED);
    }

    @Test
    void aPatchThatLeavesDependenciesAloneInstallsNothingUnlessTheTenantIsAnother() {
        prove(prover, "a", "main.sh", "# main", "# one");
        fetched.clear();

        assertThat(prove(allowing(host), "a", "main.sh", "# main", "# two").reasons())
                .containsExactly(Reason.ATTACK_SUCCEEDED);
        assertThat(fetched).isEmpty();
        prove(prover, "b", "main.sh", "# main", "# two");
        assertThat(fetched).containsExactly("/1.0");
    }

    @Test
    void nothingIsAllowedByDefaultAndTheRefusalNamesTheSetting() {
        fetched.clear();

        Proof proof = prove(allowing(""), "a", "requirements.txt", "1.0", "1.1");

        assertThat(proof.reasons()).containsExactly(Reason.BASELINE_BROKEN);
        assertThat(proof.summary()).contains("FIXPROOF_INSTALL_HOSTS=" + host, "--allow-host " + host);
        assertThat(fetched).isEmpty();
    }

    @Test
    void anOutageIsAnErrorButAVersionThatDoesNotExistIsThePatchsFault() {
        Proof outage = prove(prover, "a", "requirements.txt", "1.0", "down");
        Proof missing = prove(prover, "a", "requirements.txt", "1.0", "9.9");

        assertThat(outage.error().cause()).isEqualTo(ErrorCode.REGISTRY_UNAVAILABLE);
        assertThat(missing.reasons()).containsExactly(Reason.TARGET_BROKEN);
        assertThat(missing.summary()).contains("does not install");
    }

    private static Prover allowing(String hosts) {
        return new Prover(
                sandbox,
                InstallSettings.from(
                        Map.of("FIXPROOF_INSTALL_HOSTS", hosts, "FIXPROOF_INSTALL_CACHE", cache.toString()),
                        List.of()));
    }

    private static Proof prove(Prover with, String tenant, String... edits) {
        Tree kit = tree("fixproof.yml", KIT.formatted("http://" + host));
        return with.prove(new ProofRequest(tenant, SOURCE, KitReader.read(kit), edits(edits)), Progress.NONE);
    }

    private static void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        fetched.add(path);
        byte[] body = PACKAGES.getOrDefault(path, "none").getBytes(UTF_8);
        exchange.sendResponseHeaders(PACKAGES.containsKey(path) ? 200 : path.equals("/down") ? 503 : 404, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
