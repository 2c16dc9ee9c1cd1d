package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.sandbox.stream.Background;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every call to the API server. Whatever goes wrong with one is a fault of the infrastructure. */
final class Cluster {
    static final String RUNNER = "dev.fixproof.runner";

    private final KubernetesSandbox.Settings settings;
    private final KubernetesClient client;
    private final String runner = UUID.randomUUID().toString();
    private volatile @Nullable String version;
    private volatile boolean closed;

    Cluster(KubernetesSandbox.Settings settings) {
        this.settings = settings;
        Config config = Config.autoConfigure(null);
        // A worker's proxy is for installs and models.
        config.setHttpProxy(null);
        config.setHttpsProxy(null);
        this.client = new KubernetesClientBuilder().withConfig(config).build();
    }

    KubernetesSandbox.Settings settings() {
        return settings;
    }

    String runner() {
        return runner;
    }

    String name() {
        String known = version;
        if (known == null) {
            known = call("name its version", () -> client.getKubernetesVersion().getGitVersion());
            version = known;
        }
        return "Kubernetes " + known;
    }

    /** The Pod Security level that the namespace enforces, or nothing. */
    String securityLevel() {
        Namespace namespace = call(
                "show the namespace",
                () -> client.namespaces().withName(settings.namespace()).require());
        return namespace.getMetadata().getLabels().getOrDefault("pod-security.kubernetes.io/enforce", "");
    }

    void create(Pod pod) {
        if (closed) {
            throw new FixproofException(ErrorCode.ENGINE_UNAVAILABLE, "The sandbox was closed.");
        }
        call("create a Pod", () -> pods().resource(pod).create());
    }

    /** The Pod once the condition holds, or as it is when patience runs out. Empty if it is gone. */
    Optional<PodState> await(String name, Predicate<PodState> condition, Duration patience) {
        PodResource pod = pods().withName(name);
        Optional<Pod> found = call("watch a Pod", () -> {
            try {
                return Optional.ofNullable(pod.waitUntilCondition(
                        now -> now == null || condition.test(new PodState(now)),
                        patience.toMillis(),
                        TimeUnit.MILLISECONDS));
            } catch (KubernetesClientTimeoutException e) {
                return Optional.ofNullable(pod.get());
            }
        });
        return found.map(PodState::new);
    }

    /** Runs a command in a Pod's relay container, the only one that is ever entered. */
    ExecStream exec(String name, List<String> command, BooleanSupplier diedOfMemory) {
        return call(
                "open a stream to a Pod",
                () -> new ExecStream(pods().withName(name).inContainer(PodPlan.RELAY), command, diedOfMemory));
    }

    /** Does not wait. A Pod that this misses ends with its streams, and is swept. */
    void delete(String name) {
        var unused = Background.supply(() -> pods().withName(name).delete());
    }

    /** Deletes any runner's Pods that can be of no more use. */
    void sweep() {
        Instant overdue = Instant.now().minus(settings.startTimeout()).minus(Background.PATIENCE);
        call("list Pods", () -> pods().withLabel(RUNNER).list()).getItems().stream()
                .filter(pod -> new PodState(pod).isAbandoned(overdue))
                .forEach(pod -> delete(pod.getMetadata().getName()));
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        closed = true;
        try (client) {
            pods().withLabel(RUNNER, runner).delete();
        } catch (KubernetesClientException e) {
            // They end with their streams, and another runner sweeps them.
        }
    }

    private NonNamespaceOperation<Pod, PodList, PodResource> pods() {
        return client.pods().inNamespace(settings.namespace());
    }

    private static <T> T call(String what, Supplier<T> request) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            String why = e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage();
            throw new FixproofException(
                    ErrorCode.ENGINE_UNAVAILABLE, "The cluster did not %s: %s".formatted(what, why), e);
        }
    }
}
