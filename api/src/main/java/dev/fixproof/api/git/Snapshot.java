package dev.fixproof.api.git;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.eclipse.jgit.errors.TooLargeObjectInPackException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.transport.BasePackFetchConnection;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PackParser;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.treewalk.TreeWalk;

/** The files of one commit of a remote repository, with no history. Submodules are not followed. */
record Snapshot(String commit, Tree files) {
    /** JGit holds a whole file in memory while it resolves a delta. */
    private static final long LARGEST_FILE = 64L << 20;

    static Snapshot fetch(Download download, URI url, String ref) throws IOException {
        Path scratch = Files.createTempDirectory("fixproof-git-");
        try (Repository repository = bounded(scratch.resolve("git"));
                RevWalk walk = new RevWalk(repository)) {
            repository.create(true);
            RevCommit commit = walk.parseCommit(download(repository, download, url, ref));
            // By way of an archive, which is checked as an upload is, and outlives the repository.
            Path archive = scratch.resolve("source.tar.gz");
            try (OutputStream out = Files.newOutputStream(archive)) {
                Archives.write(filesOf(commit, walk.getObjectReader()), out);
            }
            try (InputStream in = Files.newInputStream(archive)) {
                return new Snapshot(commit.name(), Archives.read(in));
            }
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    private static ObjectId download(Repository repository, Download download, URI url, String ref) throws IOException {
        try (Transport transport = Transport.open(repository, new URIish(url.toString()))) {
            ((TransportHttp) transport).setHttpConnectionFactory(download);
            transport.setDepth(1);
            String[] names = {ref, Constants.R_HEADS + ref, Constants.R_TAGS + ref};
            try (FetchConnection connection = transport.openFetch(List.of(), names)) {
                if (!(connection instanceof BasePackFetchConnection)) {
                    throw new TransportException("not git's smart protocol");
                }
                Ref wanted = ObjectId.isId(ref)
                        ? new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, ref, ObjectId.fromString(ref))
                        : Stream.of(names)
                                .map(connection::getRef)
                                .filter(found -> found != null && found.getObjectId() != null)
                                .findFirst()
                                .orElseThrow(() ->
                                        Problem.invalid("The repository has no branch or tag '%s'.".formatted(ref)));
                download.expectFiles();
                connection.fetch(NullProgressMonitor.INSTANCE, List.of(wanted), Set.of());
                return Objects.requireNonNull(wanted.getObjectId());
            }
        } catch (TooLargeObjectInPackException e) {
            throw new Problem(
                    ProblemType.TOO_LARGE, "A file of the repository is over 64 MiB. Upload the source instead.");
        } catch (TransportException | URISyntaxException e) {
            download.rethrowRefusal();
            // JGit's message may quote whatever the server sent.
            throw Problem.invalid(
                    "'%s' could not be fetched from %s. Check that it is a git repository, served over HTTP, and has that ref."
                            .formatted(ref, url));
        }
    }

    private static Tree filesOf(RevCommit commit, ObjectReader reader) throws IOException {
        Archives.Limits limits = Archives.Limits.DEFAULT;
        Map<RepoPath, TreeFile> files = new HashMap<>();
        long bytes = 0;
        int entries = 0;
        try (TreeWalk walk = new TreeWalk(reader)) {
            walk.addTree(commit.getTree());
            while (walk.next()) {
                FileMode mode = walk.getFileMode(0);
                ObjectId id = walk.getObjectId(0);
                RepoPath path = new RepoPath(walk.getPathString());
                if (walk.isSubtree()) {
                    walk.enterSubtree();
                } else if (mode.getObjectType() == Constants.OBJ_BLOB) {
                    long size = reader.getObjectSize(id, Constants.OBJ_BLOB);
                    files.put(path, new TreeFile(kindOf(mode), size, () -> reader.open(id)
                            .openStream()));
                    bytes += size;
                }
                if (++entries > limits.entries() || bytes > limits.unpackedBytes()) {
                    throw new Problem(ProblemType.TOO_LARGE, "A source may hold 200,000 entries and 2 GiB.");
                }
            }
        }
        return Tree.of(files);
    }

    private static TreeFile.Kind kindOf(FileMode mode) {
        if (FileMode.SYMLINK.equals(mode.getBits())) {
            return TreeFile.Kind.LINK;
        }
        return FileMode.EXECUTABLE_FILE.equals(mode.getBits()) ? TreeFile.Kind.EXECUTABLE : TreeFile.Kind.REGULAR;
    }

    private static Repository bounded(Path folder) throws IOException {
        return new FileRepository(folder.toFile()) {
            @Override
            public ObjectInserter newObjectInserter() {
                ObjectInserter real = super.newObjectInserter();
                return new ObjectInserter.Filter() {
                    @Override
                    protected ObjectInserter delegate() {
                        return real;
                    }

                    @Override
                    public PackParser newPackParser(InputStream in) throws IOException {
                        PackParser parser = real.newPackParser(in);
                        parser.setMaxObjectSizeLimit(LARGEST_FILE);
                        return parser;
                    }
                };
            }
        };
    }
}
