package dev.fixproof.cli.verify;

import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Reads commits from the object store, and never the work tree or the index. It avoids {@code git archive} and
 * {@code git diff}, which a commit's own attributes can make leave files out.
 */
final class GitRepository {
    private static final String SUBMODULE = "160000";

    private final Path folder;

    /** One line of {@code git ls-tree}. */
    record Entry(String mode, String id, long size) {
        boolean isSubmodule() {
            return mode.equals(SUBMODULE);
        }
    }

    /** Reads what lies beneath a folder of a repository, with paths relative to that folder. */
    GitRepository(Path folder) {
        this.folder = folder;
    }

    Map<RepoPath, Entry> list(String option, String revision) throws IOException {
        String id = git(
                        "%s: git finds no commit '%s' from %s. In a shallow clone, fetch it first."
                                .formatted(option, revision, folder),
                        "rev-parse",
                        "--verify",
                        "--end-of-options",
                        revision + "^{commit}")
                .strip();
        Map<RepoPath, Entry> entries = new TreeMap<>();
        for (String line : git("git can't list " + revision + ".", "ls-tree", "-r", "-z", "-l", id)
                .split("\0", -1)) {
            int tab = line.indexOf('\t');
            if (tab > 0) {
                String[] fields = line.substring(0, tab).split(" +", -1);
                long size = fields[0].equals(SUBMODULE) ? 0 : Long.parseLong(fields[3]);
                entries.put(new RepoPath(line.substring(tab + 1)), new Entry(fields[0], fields[2], size));
            }
        }
        return entries;
    }

    /** Copies the entries' content into one temporary file, and returns a tree that reads from there. */
    Tree read(Map<RepoPath, Entry> entries) throws IOException {
        Map<String, Long> offsets = new LinkedHashMap<>();
        long length = 0;
        for (Entry entry : entries.values()) {
            if (!entry.isSubmodule() && !offsets.containsKey(entry.id())) {
                // Each object comes as its id, a line break, its content and another line break.
                offsets.put(entry.id(), length + entry.id().length() + 1);
                length += entry.id().length() + entry.size() + 2;
            }
        }
        Path spool = scratchFile();
        ProcessBuilder copy = command("cat-file", "--batch=%(objectname)", "--buffer")
                .redirectInput(Files.write(scratchFile(), offsets.keySet()).toFile())
                .redirectOutput(spool.toFile());
        String failure = "git can't read every file of the commit. In a partial clone, fetch them first.";
        run(copy, failure);
        if (Files.size(spool) != length) {
            throw wrongCall(failure);
        }
        Map<RepoPath, TreeFile> files = new HashMap<>();
        entries.forEach((path, entry) -> {
            long offset = offsets.getOrDefault(entry.id(), 0L);
            files.put(path, new TreeFile(kind(entry), entry.size(), () -> slice(spool, offset, entry.size())));
        });
        return Tree.of(files);
    }

    private static TreeFile.Kind kind(Entry entry) {
        return switch (entry.mode()) {
            case "100755" -> TreeFile.Kind.EXECUTABLE;
            case "120000" -> TreeFile.Kind.LINK;
            case SUBMODULE -> TreeFile.Kind.DIRECTORY;
            default -> TreeFile.Kind.REGULAR;
        };
    }

    private static InputStream slice(Path file, long offset, long size) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(
                        Channels.newInputStream(Files.newByteChannel(file).position(offset)))
                .setMaxCount(size)
                .get();
    }

    private String git(String failure, String... arguments) throws IOException {
        return run(command(arguments), failure);
    }

    private ProcessBuilder command(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "--no-replace-objects", "-C", folder.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private static String run(ProcessBuilder command, String failure) throws IOException {
        Path complaints = scratchFile();
        Process git;
        try {
            git = command.redirectError(complaints.toFile()).start();
        } catch (IOException e) {
            throw new FixproofException(ErrorCode.INVALID_INPUT, "--base needs git. Install it, or use --patch.", e);
        }
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        if (git.onExit().join().exitValue() != 0) {
            throw wrongCall(failure + "\n" + new String(Files.readAllBytes(complaints), UTF_8).strip());
        }
        return output;
    }

    private static Path scratchFile() throws IOException {
        Path file = Files.createTempFile("fixproof-git-", null);
        file.toFile().deleteOnExit();
        return file;
    }
}
