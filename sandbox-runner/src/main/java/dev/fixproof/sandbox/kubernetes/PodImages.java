package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.stream.Background;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What images' names stand for. A cluster tells that only of a running Pod, so one is started, and remembered. */
final class PodImages {
    private static final Pattern OURS = Pattern.compile("(?:(?:index\\.)?docker\\.io/)?(fixproof/.+)");
    private static final Limits SMALL = new Limits(64L << 20, 16, 1, 8L << 20);

    private final Cluster cluster;
    private final Duration memory;
    private final Map<String, CompletableFuture<Image>> known = new ConcurrentHashMap<>();

    /**
     * An image as a Pod asks for it.
     *
     * @param id empty until a node has run it
     * @param volumes the folders that it declares as volumes
     */
    record Image(String name, String reference, boolean mayBePulled, String id, List<String> volumes) {

        /** Anyone may own {@code fixproof} on a public registry, so ours come from the operator's or not at all. */
        static Image named(String name, @Nullable String registry) {
            Matcher ours = OURS.matcher(name);
            boolean isOurs = ours.matches();
            String reference = isOurs && registry != null ? registry + "/" + ours.group(1) : name;
            return new Image(name, reference, !isOurs || registry != null, "", List.of());
        }

        /** Pinned to its digest where it has one, so that every node runs the same. */
        Image seenAs(String imageId, List<String> itsVolumes) {
            String repository = reference.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
            String digest = digestOf(imageId);
            boolean pinned = mayBePulled && imageId.endsWith(repository + "@" + digest);
            return new Image(name, pinned ? repository + "@" + digest : reference, mayBePulled, digest, itsVolumes);
        }

        boolean isRunAs(String imageId) {
            return reference.contains("@") || id.equals(digestOf(imageId));
        }

        private static String digestOf(String imageId) {
            return imageId.substring(Math.max(0, imageId.lastIndexOf("sha256:")));
        }
    }

    PodImages(Cluster cluster, Duration memory) {
        this.cluster = cluster;
        this.memory = memory;
    }

    Image find(String name) {
        CompletableFuture<Image> image = known.compute(name, (unused, last) -> {
            if (last != null && !last.isCompletedExceptionally()) {
                return last;
            }
            CompletableFuture<Image> next = Background.supply(() -> tryOut(name));
            Background.after(memory, () -> known.remove(name, next));
            return next;
        });
        return Background.await(image);
    }

    /** Throws if a node ran something else under the name, since a proof would then name the wrong image. */
    void confirm(Image image, String imageId) {
        if (!image.isRunAs(imageId)) {
            var unused = known.remove(image.name());
            throw new FixproofException(
                    ErrorCode.IMAGE_UNAVAILABLE,
                    "The image %s has changed, or differs between nodes. Serve it from a registry."
                            .formatted(image.name()));
        }
    }

    private Image tryOut(String name) {
        Image image = Image.named(name, cluster.settings().registry());
        PodPlan.Member only = new PodPlan.Member(Role.APP, "app", image);
        CellSpec spec = new CellSpec("", name, SMALL, 0, Map.of(), CellSpec.KitPlace.NOWHERE);
        RunningPod pod = RunningPod.start(cluster, spec, List.of(only));
        try {
            return image.seenAs(pod.state().imageId(only.container()), pod.foldersOfTheNode(Role.APP));
        } finally {
            pod.remove();
        }
    }
}
