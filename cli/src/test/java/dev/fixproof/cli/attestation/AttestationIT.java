package dev.fixproof.cli.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Run;
import dev.fixproof.cli.Server;
import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.core.attestation.Bundle;
import dev.fixproof.core.attestation.Envelope;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttestationIT {
    private static final Path ROOT = Path.of(System.getProperty("fixproof.root"));
    private static final Path SHOP = ROOT.resolve("examples/shop-search");
    private static final String SOURCE = SHOP.resolve("src").toString();
    private static final String FIX =
            SHOP.resolve("patches/bound-parameter.diff").toString();

    @TempDir
    static Path proof;

    private static Map<String, String> tenant;
    private static String verification;

    @BeforeAll
    static void proveAndExport() {
        tenant = Server.shared().newTenant();
        assertThat(Run.with(
                                tenant,
                                "verify",
                                "--source",
                                SOURCE,
                                "--kit",
                                SHOP.resolve("kit").toString(),
                                "--patch",
                                FIX)
                        .exit())
                .isZero();
        try (ApiClient api = api()) {
            verification = api.get("/verifications").at("/items/0/id").asString();
        }
        assertThat(Run.with(tenant, "attest", "export", verification, "--to", proof.toString(), "--bundle")
                        .exit())
                .isZero();
    }

    @Test
    void fitsItsOwnSourceAndPatchAndNoOther() {
        Run own = verify(proof, FIX);
        Run other = verify(proof, SHOP.resolve("patches/moved-to-helper.diff").toString());

        assertThat(own.exit()).isZero();
        assertThat(own.out()).startsWith("GENUINE").contains("verified");
        assertThat(other.exit()).isOne();
        assertThat(other.out()).startsWith("DOES NOT FIT");
    }

    @Test
    void opensslAcceptsItAsTheDocsSayAndNeitherAcceptsAChangedByte(@TempDir Path forged) throws Exception {
        String json = Files.readString(proof.resolve("attestation.json"));
        String payload = Envelope.read(json.getBytes(UTF_8)).payload();
        String statement = new String(Base64.getDecoder().decode(payload), UTF_8);
        String changed = Base64.getEncoder()
                .encodeToString(statement.replace("\"patch\"", "\"Patch\"").getBytes(UTF_8));
        Files.writeString(forged.resolve("attestation.json"), json.replace(payload, changed));
        Files.copy(proof.resolve("key.pem"), forged.resolve("key.pem"));

        assertThat(statement).doesNotContainIgnoringCase("union");
        assertThat(openssl(proof)).isZero();
        assertThat(openssl(forged)).isOne();
        assertThat(verify(forged, FIX).out()).startsWith("NOT GENUINE");
    }

    @Test
    void staysAsItWasAndCheckableOnceTheKeyIsRotated(@TempDir Path later) throws IOException {
        String newKey;
        try (ApiClient api = api()) {
            newKey = api.post("/attestation-keys", Map.of()).path("pem").asString();
        }

        Run.with(tenant, "attest", "export", verification, "--to", later.toString());

        assertThat(later.resolve("attestation.json")).hasSameBinaryContentAs(proof.resolve("attestation.json"));
        assertThat(Files.readString(later.resolve("key.pem"))).isNotEqualTo(newKey);
        assertThat(verify(later, FIX).exit()).isZero();
    }

    @Test
    void aBundleReplaysWithNoServerUnlessItWasTamperedWith(@TempDir Path folder) throws IOException {
        Path tampered = folder.resolve("bundle.tar.gz");
        try (InputStream in = Files.newInputStream(proof.resolve("bundle.tar.gz"));
                OutputStream out = Files.newOutputStream(tampered)) {
            Bundle good = Bundle.from(Archives.read(in));
            Archives.write(
                    new Bundle(good.source(), good.kit(), TreeFile.of("other"), good.attestation(), good.key()).files(),
                    out);
        }

        Run replay = Run.fixproof("replay", proof.resolve("bundle.tar.gz").toString());

        assertThat(replay.exit()).as(replay.out()).isZero();
        assertThat(replay.out()).contains("AGREES  Here it is verified.");
        assertThat(Run.fixproof("replay", tampered.toString()).exit()).isOne();
    }

    private static Run verify(Path folder, String patch) {
        return Run.fixproof(
                "attest",
                "verify",
                folder.resolve("attestation.json").toString(),
                "--key",
                folder.resolve("key.pem").toString(),
                "--source",
                SOURCE,
                "--patch",
                patch);
    }

    private static int openssl(Path folder) throws IOException, InterruptedException {
        String script = Files.readString(ROOT.resolve("docs/attestation.md")).split("```(sh)?", -1)[1];
        return new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .start()
                .waitFor();
    }

    private static ApiClient api() {
        return new ApiClient(tenant.get("FIXPROOF_URL"), tenant.get("FIXPROOF_TOKEN"));
    }
}
