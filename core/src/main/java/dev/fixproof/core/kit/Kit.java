package dev.fixproof.core.kit;

import dev.fixproof.core.dependency.DependencyRule;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The exam that a patch sits. Made by {@link KitReader}, which has checked that its parts agree.
 *
 * @param draftedBy the model that drafted some of its checks
 * @param target null in library mode
 * @param timeout for each command or request
 */
public record Kit(
        Tree files,
        String image,
        @Nullable String draftedBy,
        Map<String, String> env,
        @Nullable Install install,
        @Nullable String build,
        @Nullable Target target,
        List<Service> services,
        @Nullable FlagPlace flag,
        List<Attack> attacks,
        List<Generate> generate,
        List<BenignCheck> benign,
        @Nullable Tests tests,
        @Nullable Scanner scanner,
        Limits limits,
        Duration timeout,
        @Nullable DependencyRule dependency) {

    public static final String MANIFEST = "fixproof.yml";

    /**
     * Fetches the dependencies.
     *
     * @param files patterns for what it needs besides the usual manifests
     */
    public record Install(String run, List<String> files, Duration timeout) {}

    /** The server under test. */
    public record Target(String start, int port) {}

    /** Another container on the same loopback. */
    public record Service(String name, String image, String start, int port, Map<String, String> env) {}

    /** Where the secret of a run goes. {@code plant} and {@code read} come together. */
    public record FlagPlace(
            @Nullable String file,
            @Nullable String plant,
            @Nullable String read) {}

    /** The project's own tests. */
    public record Tests(String run, @Nullable String report, List<String> protect) {}

    /** The scanner, and the alert that the finding is about. */
    public record Scanner(
            String run, @Nullable String rule, @Nullable String path, boolean gate) {}

    public String digest() {
        return files.digest();
    }

    public Proof.Method method() {
        return dependency != null && attacks.isEmpty() && generate.isEmpty()
                ? Proof.Method.LOCKFILE
                : Proof.Method.REPLAY;
    }

    public Tree overlay() {
        return files.subtree("overlay");
    }

    /** What scripts find at {@code /kit}: everything but the manifest, and an editor's backups of it. */
    public Tree scriptFiles() {
        return files.filter(path -> !path.fileName().contains("fixproof.y"));
    }

    public Set<String> images() {
        Set<String> images = new TreeSet<>(Set.of(image));
        services.forEach(service -> images.add(service.image()));
        return images;
    }

    /** The only checks that a fixer may see. */
    public List<Attack> reportedAttacks() {
        return attacks.stream().filter(Attack::reported).toList();
    }

    public boolean runsScripts() {
        return attacks.stream().anyMatch(attack -> attack.action() instanceof Action.Script)
                || generate.stream().anyMatch(entry -> entry.spot().action() instanceof Action.Script)
                || benign.stream().anyMatch(check -> check.action() instanceof Action.Script);
    }
}
