package dev.fixproof.core.attestation;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.HashMap;
import java.util.Map;

/** All that another machine needs to run a proof again. It holds the kit, and so everything that is held out. */
public record Bundle(Tree source, Tree kit, TreeFile patch, Envelope attestation, VerifyingKey key) {
    private static final String SOURCE = "source";
    private static final String KIT = "kit";
    private static final String PATCH = "patch";
    private static final String ATTESTATION = "attestation.json";
    private static final String KEY = "key.pem";

    public static Bundle from(Tree files) {
        return new Bundle(
                files.subtree(SOURCE),
                files.subtree(KIT),
                part(files, PATCH, 32 << 20),
                Envelope.read(part(files, ATTESTATION, Envelope.MAX_BYTES).bytes()),
                VerifyingKey.fromPem(part(files, KEY, Envelope.MAX_BYTES).text()));
    }

    public Tree files() {
        Map<RepoPath, TreeFile> files = new HashMap<>();
        source.files().forEach((path, file) -> files.put(new RepoPath(SOURCE + "/" + path), file));
        kit.files().forEach((path, file) -> files.put(new RepoPath(KIT + "/" + path), file));
        files.put(new RepoPath(PATCH), patch);
        files.put(new RepoPath(ATTESTATION), TreeFile.of(Json.mapper().writeValueAsString(attestation)));
        files.put(new RepoPath(KEY), TreeFile.of(key.pem()));
        return Tree.of(files);
    }

    private static TreeFile part(Tree files, String name, int maxBytes) {
        return files.file(name)
                .filter(file -> file.isFile() && file.size() <= maxBytes)
                .orElseThrow(() -> new FixproofException(
                        ErrorCode.INVALID_ARCHIVE,
                        "This is not a bundle: it has no usable '%s'. Make one with 'fixproof attest export'."
                                .formatted(name)));
    }
}
