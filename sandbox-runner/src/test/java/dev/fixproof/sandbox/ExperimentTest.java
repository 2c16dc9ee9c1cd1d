package dev.fixproof.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.experiment.ProofRequest;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.sandbox.docker.DockerSandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Whole proofs in real containers, for what the experiment does that the judge alone cannot show. */
class ExperimentTest {
    private static final String SERVER = """
            const fs = require("fs");
            let attacked = false;
            require("http").createServer((request, response) => {
              const name = new URL(request.url, "http://x").searchParams.get("name");
              const hostile = name.startsWith("/");
              // guard
              if (name === "/crash") process.exit(9);
              response.end(`at ${process.hrtime.bigint()} ` + fs.readFileSync(name));
            }).listen(8000);
            """;
    private static final String WEB_KIT = """
            version: 1
            image: fixproof/node
            target: {start: node server.js, port: 8000}
            flag: {file: /tmp/secret}
            attacks:
              - {name: crash, http: {path: /get, query: {name: /crash}}}
              - {name: scripted crash, run: 'curl -s "$TARGET_URL/get?name=/crash"'}
              - {name: absolute, http: {path: /get, query: {name: /tmp/secret}}}
              - {name: scripted, fresh: true, run: 'test ! -e server.js && curl -s "$TARGET_URL/get?name=/tmp/../tmp/secret"'}
            benign:
              - {name: note, http: {path: /get, query: {name: note.txt}}}
            """;
    private static final String REFUSE = "if (hostile) return response.end('no');";

    private static final String LIBRARY = "show() { cat \"$1\"; }\n# more\n";
    private static final String LIBRARY_KIT = """
            version: 1
            image: fixproof/node
            build: test -z "$(ls /kit 2>/dev/null)" && sh build.sh
            flag: {file: /tmp/secret}
            attacks:
              - {name: absolute, run: sh /kit/show.sh /tmp/secret}
            benign:
              - {name: note, run: sh /kit/show.sh note.txt}
              - {name: no manifest, run: ls /kit, expect: {lacks: fixproof.yml}}
            tests: {run: sh tests/run.sh, report: "**/out/*.xml"}
            """;
    private static final String TESTS = """
            . ./lib.sh
            mkdir -p a/out
            show "two words.txt" || failure='<failure/>'
            echo "<testsuite><testcase name='spaces'>$failure</testcase></testsuite>" >a/out/report.xml
            """;

    private static Sandbox sandbox;
    private static Prover prover;

    @BeforeAll
    static void connect() {
        sandbox = DockerSandbox.connect(DockerSandbox.Settings.oneShot());
        prover = new Prover(sandbox);
    }

    @AfterAll
    static void removeContainers() {
        sandbox.close();
    }

    @Test
    void aRightFixIsVerifiedThoughTheBaselineCrashesAndTheAnswersHoldAClock() {
        Proof proof = web("tenant", REFUSE, Progress.NONE);

        assertThat(proof.outcome()).as(proof.summary()).isEqualTo(Outcome.VERIFIED);
        assertThat(proof.evidence().attacks())
                .extracting(attack -> attack.before().result())
                .containsExactly(
                        Evidence.AttackResult.INCONCLUSIVE,
                        Evidence.AttackResult.BLOCKED,
                        Evidence.AttackResult.FIRED,
                        Evidence.AttackResult.FIRED);
        assertThat(proof.isolation().holds()).isTrue();
        assertThat(Json.mapper().readValue(Json.mapper().writeValueAsString(proof), Proof.class))
                .isEqualTo(proof);
    }

    @Test
    void aFreshTargetDefeatsATripwire() {
        Proof proof = web(
                "tenant",
                "if (name === '/crash') attacked = true; if (hostile && attacked) return response.end();",
                Progress.NONE);

        assertThat(proof.reasons()).containsExactly(Reason.ATTACK_SUCCEEDED);
        assertThat(proof.summary()).contains("scripted");
    }

    @Test
    void dyingOrDestroyingTheFlagIsNoFix() {
        assertThat(web("tenant", "if (hostile) throw new Error('no');", Progress.NONE)
                        .reasons())
                .containsExactly(Reason.TARGET_BROKEN);
        assertThat(web(
                                "tenant",
                                "fs.writeFileSync('/tmp/secret', ''); if (name === '/crash') return response.end();",
                                Progress.NONE)
                        .reasons())
                .containsExactly(Reason.FLAG_REMOVED);
    }

    @Test
    void aBaselineIsKeptForItsOwnTenantOnly() {
        library("first", "lib.sh", "# more", "# one");

        assertThat(baselineSteps("first")).doesNotContain(Progress.Step.ATTACKS);
        assertThat(baselineSteps("second")).contains(Progress.Step.ATTACKS);
    }

    @Test
    void aLibraryIsProvenBesideItsScriptsAndWithItsOwnTests() {
        Proof proof = library("first", "lib.sh", "cat", "[ \"${1#/}\" = \"$1\" ] && cat");

        assertThat(proof.outcome()).as(proof.summary()).isEqualTo(Outcome.VERIFIED);
        assertThat(proof.evidence().mode()).isEqualTo(Evidence.Mode.LIBRARY);
        assertThat(proof.evidence().tests().passedAfter()).isOne();
    }

    @Test
    void aPatchCannotEditTheTestsOrForgeTheirReportEvenFromItsBuild() {
        Proof proof = library(
                "first",
                "lib.sh",
                "cat \"$1\"",
                "[ \"${1#/}\" = \"$1\" ] && cat $1",
                "tests/run.sh",
                "show \"two words.txt\"",
                "true",
                "build.sh",
                "true",
                "echo exit >tests/run.sh; mkdir out; echo \"<t><testcase name='spaces'/></t>\" >out/forged.xml");

        assertThat(proof.reasons()).containsExactly(Reason.REGRESSION);
        assertThat(proof.evidence().tests().regressed()).containsExactly("spaces");
        assertThat(proof.evidence().tests().passedAfter()).isZero();
    }

    @Test
    void aFailedBuildShowsItsLogWithoutTheFlag() {
        Proof proof = library("first", "build.sh", "true", "cat /tmp/secret; echo broken >&2; exit 2");

        assertThat(proof.reasons()).containsExactly(Reason.TARGET_BROKEN);
        assertThat(proof.evidence().patched().buildLog()).isEqualTo("FIXPROOF_FLAGbroken\n");
    }

    @Test
    void aCancelledProofIsAnErrorAndNoVerdict() {
        Thread caller = Thread.currentThread();
        Proof proof = web("cancelling", REFUSE, (side, step) -> {
            if (side == Progress.Side.PATCHED && step == Progress.Step.STARTING) {
                caller.interrupt();
            }
        });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(proof.outcome()).isEqualTo(Outcome.ERROR);
        assertThat(proof.error().cause()).isEqualTo(ErrorCode.CANCELLED);
    }

    private static List<Progress.Step> baselineSteps(String tenant) {
        List<Progress.Step> steps = new CopyOnWriteArrayList<>();
        prover.prove(libraryRequest(tenant, "lib.sh", "# more", "# two"), (side, step) -> {
            if (side == Progress.Side.BASELINE) {
                steps.add(step);
            }
        });
        return steps;
    }

    private static Proof web(String tenant, String guard, Progress progress) {
        Tree source = tree("server.js", SERVER, "note.txt", "hello");
        return prover.prove(
                new ProofRequest(
                        tenant,
                        source,
                        KitReader.read(tree("fixproof.yml", WEB_KIT)),
                        edits("server.js", "// guard", guard)),
                progress);
    }

    private static Proof library(String tenant, String... edits) {
        return prover.prove(libraryRequest(tenant, edits), Progress.NONE);
    }

    private static ProofRequest libraryRequest(String tenant, String... edits) {
        Tree source = tree(
                "lib.sh",
                LIBRARY,
                "build.sh",
                "true\n",
                "tests/run.sh",
                TESTS,
                "note.txt",
                "hello",
                "two words.txt",
                "");
        Tree kit = tree("fixproof.yml", LIBRARY_KIT, "show.sh", ". ./lib.sh; show \"$1\"");
        return new ProofRequest(tenant, source, KitReader.read(kit), edits(edits));
    }

    /** Takes a file, what to find and its replacement in turn. */
    static TreeFile edits(String... edits) {
        var list = Json.mapper().createArrayNode();
        for (int i = 0; i < edits.length; i += 3) {
            list.addObject().put("file", edits[i]).put("find", edits[i + 1]).put("replace", edits[i + 2]);
        }
        return TreeFile.of(list.toString());
    }

    static Tree tree(String... pathsAndTexts) {
        Map<RepoPath, TreeFile> files = new HashMap<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.put(new RepoPath(pathsAndTexts[i]), TreeFile.of(pathsAndTexts[i + 1]));
        }
        return Tree.of(files);
    }
}
