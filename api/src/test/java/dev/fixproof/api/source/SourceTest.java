package dev.fixproof.api.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.blob.Blobs;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class SourceTest {
    private final Client admin = TestService.newTenant();

    @Test
    void aFindingPinsTheDefaultSourceOnItsFirstAttempt() {
        String tried = Greeter.bareFinding(admin);
        String untried = Greeter.bareFinding(admin);
        admin.put("/projects/shop/source", Greeter.SOURCE).expect(200);
        admin.put(tried + "/kit", Greeter.KIT).expect(200);
        assertThat(admin.get(tried).text("sourceDigest")).isNull();

        Greeter.prove(admin, tried, Greeter.UNAPPLIABLE);
        Tree newer = Greeter.tree("greet.sh", "echo\n");
        admin.put("/projects/shop/source", newer).expect(200);

        assertThat(admin.get(tried + "/source").tree().digest()).isEqualTo(Greeter.SOURCE.digest());
        assertThat(admin.get(untried + "/source").tree().digest()).isEqualTo(newer.digest());
    }

    @Test
    void aLoneFolderStaysOnlyIfTheFindingsPathLeadsThroughIt() throws IOException {
        assertThat(stored("src/app.py", zip("src/app.py"))).containsExactly("src/app.py");
        assertThat(stored("src/app.py", zip("shop/src/app.py"))).containsExactly("src/app.py");
        assertThat(stored("app.py", zip("src/app.py"))).containsExactly("app.py");
        assertThat(stored("../odd", zip("src/app.py"))).containsExactly("app.py");
    }

    @Test
    void takesARootThatIsNamedByASlash() throws IOException {
        assertThat(stored("app.py", zip("/", "src/app.py"))).containsExactly("src/app.py");
        admin.put("/projects/shop/source", zip("/", "/app.py")).problem(422, "unsafe-path");
    }

    @Test
    void aTreeOfSeveralChunksComesBackWholeAndCountsOnceAgainstStorage() {
        admin.capped(Map.of("storageMb", 4));
        Tree large = noise(1);
        String digest = admin.put(Greeter.bareFinding(admin) + "/source", large)
                .expect(200)
                .text("digest");
        admin.put(Greeter.bareFinding(admin) + "/source", large).expect(200);

        assertThat(Archives.read(TestService.bean(Blobs.class)
                                .open(admin.caller().tenant(), digest))
                        .digest())
                .isEqualTo(large.digest());
        assertThat(admin.put("/projects/shop/source", noise(2)).problem(413, "storage-full"))
                .contains("4 MB");
        assertThat(Long.parseLong(admin.get("/quotas").text("storageUsedBytes")))
                .isBetween(2_500_000L, 2_600_000L);
    }

    @Test
    void takesAZipLabelledAsAFormAndRefusesAnEscape() throws IOException {
        String source = Greeter.bareFinding(admin) + "/source";
        Client curl = admin.with("Content-Type", "application/x-www-form-urlencoded");

        assertThat(curl.put(source, zip("app.py")).expect(200).text("files")).isEqualTo("1");
        assertThat(curl.put(source, zip("../app.py")).expect(422).text("detail"))
                .contains("../app.py");
        curl.put(source, "not an archive").problem(422, "invalid-archive");
    }

    @Test
    void aKitIsRefusedForItsMistakesItsImageAndItsLimits() {
        String kit = Greeter.bareFinding(admin) + "/kit";
        Tree wrong = Greeter.tree("fixproof.yml", Greeter.MANIFEST + "colour: red\n");
        Tree foreign = Greeter.tree("fixproof.yml", Greeter.MANIFEST.replace("fixproof/python", "acme/private:1"));

        String detail = admin.put(kit, wrong).problem(422, "invalid-kit");
        assertThatThrownBy(() -> KitReader.read(wrong)).hasMessage(detail);
        assertThat(admin.put(kit, foreign).problem(422, "invalid-kit")).contains("acme/private:1", "FIXPROOF_IMAGES");
        assertThat(admin.put(kit, Greeter.tree("fixproof.yml", Greeter.MANIFEST + "limits: {memory: 8g}\n"))
                        .problem(413, "too-large"))
                .contains("kitMemoryMb");
        admin.get(kit).expect(404);

        admin.capped(Map.of("images", List.of("acme/private")))
                .put(kit, foreign)
                .expect(200);
        assertThat(admin.get(kit).tree().digest()).isEqualTo(foreign.digest());
    }

    private List<String> stored(String flagged, byte[] archive) {
        String id = admin.post("/projects/shop/findings", Map.of("title", "A hole", "path", flagged))
                .id();
        String source = "/findings/" + id + "/source";
        admin.put(source, archive).expect(200);
        return admin.get(source).tree().files().keySet().stream()
                .map(RepoPath::value)
                .toList();
    }

    private static Tree noise(int seed) {
        byte[] bytes = new byte[2_500_000];
        new Random(seed).nextBytes(bytes);
        return Tree.of(Map.of(new RepoPath("noise"), TreeFile.of(TreeFile.Kind.REGULAR, bytes)));
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(new byte[name.endsWith("/") ? 0 : 1]);
            }
        }
        return bytes.toByteArray();
    }
}
