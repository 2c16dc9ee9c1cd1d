package dev.fixproof.cli.verify;

import static dev.fixproof.cli.client.ApiClient.path;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.proof.BareProof;
import dev.fixproof.cli.proof.Verifications;
import dev.fixproof.cli.shell.Background;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Future;

/** Proves on a server. Each run makes a finding of its own, so no run's source or kit can replace another's. */
final class ServerBench implements Bench {
    private final ApiClient api;
    private final Verifications verifications;
    private final Future<String> finding;

    ServerBench(ApiClient api, String project, Path sourcePath, Tree source, Kit kit) {
        this.api = api;
        this.verifications = new Verifications(api);
        this.finding = Background.start(() -> upload(api, project, title(sourcePath), source, kit));
    }

    private static String title(Path source) {
        Path folder = source.toAbsolutePath().normalize();
        int names = folder.getNameCount();
        return "Patches for " + (names < 2 ? folder : folder.subpath(names - 2, names));
    }

    private static String upload(ApiClient api, String project, String title, Tree source, Kit kit) {
        String id = api.post(path("/projects/{}/findings", project), Map.of("title", title))
                .path("id")
                .asString();
        api.put(path("/findings/{}/kit", id), kit.files());
        api.put(path("/findings/{}/source", id), source);
        return id;
    }

    @Override
    public Proof prove(TreeFile patch, Progress progress) {
        try {
            return Verifications.proofIn(verifications.submit(Background.await(finding), patch, Map.of(), progress));
        } catch (FixproofException e) {
            if (e.code().blame() == ErrorCode.Blame.INPUT) {
                throw e;
            }
            return BareProof.error(e);
        }
    }

    @Override
    public void close() {
        verifications.close();
        api.close();
    }
}
