package dev.fixproof.api.github;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitCopies;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The commit that holds exactly the source that was proven. An uploaded source names no commit, and a name could be
 * wrong, so it is found by comparing every file.
 *
 * @param prefix the source's folder in the repository, with its slash
 */
record ProvenCommit(Repository.Commit commit, String prefix, Map<String, Repository.Entry> files) {
    static final int COMMITS_SEARCHED = 30;

    private static final int MOST_CHANGES = 100;

    /** Takes commits from the newest back, and the source without its kit. */
    static ProvenCommit among(
            List<Repository.Commit> commits, Repository repository, String directory, Tree source, Kit kit) {
        String prefix = directory.isEmpty() ? "" : directory + "/";
        Map<String, String> proven = new TreeMap<>();
        source.files().forEach((path, file) -> {
            if (file.kind() != TreeFile.Kind.DIRECTORY) {
                proven.put(path.value(), fingerprint(Repository.mode(file), blobId(file)));
            }
        });
        String atHead = null;
        for (Repository.Commit commit : commits) {
            Map<String, Repository.Entry> files = repository.files(commit.tree());
            Map<String, String> committed = sourceIn(files, prefix, kit);
            if (committed.equals(proven)) {
                return new ProvenCommit(commit, prefix, files);
            }
            atHead = atHead != null
                    ? atHead
                    : Stream.concat(proven.keySet().stream(), committed.keySet().stream())
                            .filter(path -> !Objects.equals(proven.get(path), committed.get(path)))
                            .findFirst()
                            .orElseThrow();
        }
        throw Setback.forGood(
                "None of the branch's last %d commits holds the source that was proven: at its head, %s differs. Upload the source as 'git archive' writes it."
                        .formatted(COMMITS_SEARCHED, requireNonNullElse(atHead, "every file")));
    }

    /** What the patch writes, and where it removes, by path in the repository. */
    Map<String, Optional<TreeFile>> changes(Tree source, PatchResult.Applied patch) {
        if (patch.changed().size() > MOST_CHANGES) {
            throw Setback.forGood(
                    "The patch changes more than %d files, so a person must push it.".formatted(MOST_CHANGES));
        }
        Map<String, Optional<TreeFile>> changes = new TreeMap<>();
        for (RepoPath changed : patch.changed()) {
            String path = prefix + changed;
            TreeFile before = source.files().get(changed);
            // A workflow on a new branch runs with the repository's secrets, before anyone has read it.
            if (path.toLowerCase(Locale.ROOT).startsWith(".github/") || (before == null && isKits(path))) {
                throw Setback.forGood(
                        "The patch changes %s, which belongs to a kit or to the repository's automation, so a person must push it."
                                .formatted(path));
            }
            Repository.Entry committed = files.get(path);
            Optional<TreeFile> after = Optional.ofNullable(patch.tree().files().get(changed))
                    .filter(file -> file.kind() != TreeFile.Kind.DIRECTORY);
            if (after.isPresent() || committed != null) {
                boolean staysExecutable = before != null
                        && committed != null
                        && committed.mode().equals("100755")
                        && after.filter(file -> file.kind() == before.kind()).isPresent();
                changes.put(
                        path,
                        staysExecutable
                                ? after.map(file -> new TreeFile(TreeFile.Kind.EXECUTABLE, file.size(), file.content()))
                                : after);
            }
        }
        return changes;
    }

    /** Asked of a file that is new to the source, which never held the kit's. */
    private boolean isKits(String path) {
        for (int slash = path.indexOf('/', prefix.length()); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (files.containsKey(path.substring(0, slash + 1) + Kit.MANIFEST)) {
                return true;
            }
        }
        return files.containsKey(path) || ("/" + path).endsWith("/" + Kit.MANIFEST);
    }

    /** The commit's files as a source would hold them: those in the project's folder, without any kit. */
    private static Map<String, String> sourceIn(Map<String, Repository.Entry> files, String prefix, Kit kit) {
        String manifest = blobId(kit.files().file(Kit.MANIFEST).orElseThrow());
        Map<RepoPath, TreeFile> standIns = new HashMap<>();
        files.forEach((path, entry) -> {
            boolean renamedManifest = entry.blob().equals(manifest) && !path.endsWith(Kit.MANIFEST);
            if (path.startsWith(prefix) && !renamedManifest) {
                RepoPath.parse(path.substring(prefix.length()))
                        .ifPresent(
                                inside -> standIns.put(inside, TreeFile.of(fingerprint(entry.mode(), entry.blob()))));
            }
        });
        Map<String, String> source = new TreeMap<>();
        KitCopies.removeFrom(Tree.of(standIns), kit)
                .files()
                .forEach((path, file) -> source.put(path.value(), file.text()));
        return source;
    }

    /** A zip keeps no execute bits, so they are not compared. */
    private static String fingerprint(String mode, String blob) {
        return (mode.equals("120000") ? "link " : "file ") + blob;
    }

    private static String blobId(TreeFile file) {
        MessageDigest sha = DigestUtils.getSha1Digest();
        sha.update(("blob " + file.size() + "\0").getBytes(UTF_8));
        try (InputStream in = file.content().open()) {
            return HexFormat.of().formatHex(DigestUtils.digest(sha, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
