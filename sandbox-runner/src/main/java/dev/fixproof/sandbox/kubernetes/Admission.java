package dev.fixproof.sandbox.kubernetes;

import static java.lang.Boolean.FALSE;
import static java.lang.Boolean.TRUE;

import dev.fixproof.core.sandbox.Isolation.Part;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Compares the Pod that runs with the one that was asked for, since an admission webhook may have changed it. */
record Admission(PodSpec asked, PodSpec admitted, String securityLevel) {
    private static final String CHANGED = "The cluster changed this setting of the Pod. Exempt the sandbox's namespace"
            + " from mutating webhooks, such as those that add a sidecar.";

    List<Part> parts() {
        boolean restricted = securityLevel.equals("restricted");
        return List.of(
                new Part(
                        "pod-security",
                        restricted,
                        restricted
                                ? "the namespace enforces restricted"
                                : "Label the sandbox's namespace pod-security.kubernetes.io/enforce=restricted."),
                kept(
                        "containers",
                        same(Container::getName) && admitted.getInitContainers().isEmpty(),
                        "none added"),
                kept(
                        "privileges",
                        same(Container::getSecurityContext),
                        "uid 65534, read-only root, no capability or new privilege, RuntimeDefault seccomp"),
                kept(
                        "memory",
                        sameAmounts("memory"),
                        limit("memory").toBigInteger().shiftRight(20) + " MiB"),
                kept("cpu", sameAmounts("cpu"), Double.toString(limit("cpu").doubleValue())),
                kept("volumes", same(Container::getVolumeMounts) && hasOnlyCappedMemory(), "size-capped, in memory"),
                kept(
                        "namespaces",
                        !TRUE.equals(admitted.getHostNetwork())
                                && !TRUE.equals(admitted.getHostPID())
                                && !TRUE.equals(admitted.getHostIPC())
                                && !TRUE.equals(admitted.getShareProcessNamespace()),
                        "its own processes; IPC is the Pod's"),
                kept(
                        "environment",
                        same(Container::getEnv)
                                && same(Container::getEnvFrom)
                                && FALSE.equals(admitted.getAutomountServiceAccountToken())
                                && FALSE.equals(admitted.getEnableServiceLinks()),
                        "no token or service link"),
                kept("logs", same(Container::getCommand), "no output passes through the node's logs"),
                kept(
                        "runtime",
                        asked.getRuntimeClassName() == null
                                || asked.getRuntimeClassName().equals(admitted.getRuntimeClassName()),
                        Objects.requireNonNullElse(admitted.getRuntimeClassName(), "the node's default")));
    }

    private boolean same(Function<Container, Object> setting) {
        return asked.getContainers().stream()
                .map(setting)
                .toList()
                .equals(admitted.getContainers().stream().map(setting).toList());
    }

    /** By value, since the API server rewrites a quantity's text. */
    private boolean sameAmounts(String resource) {
        return same(container -> List.of(
                amount(container.getResources().getLimits(), resource),
                resource.equals("memory")
                        ? amount(container.getResources().getRequests(), resource)
                        : BigDecimal.ZERO));
    }

    /** The app's, which follows the relay. */
    private BigDecimal limit(String resource) {
        return amount(asked.getContainers().get(1).getResources().getLimits(), resource);
    }

    private static BigDecimal amount(Map<String, Quantity> amounts, String resource) {
        return Optional.ofNullable(amounts.get(resource))
                .map(quantity -> quantity.getNumericalAmount().stripTrailingZeros())
                .orElse(BigDecimal.ZERO);
    }

    private boolean hasOnlyCappedMemory() {
        return admitted.getVolumes().stream()
                .allMatch(volume -> volume.getEmptyDir() != null
                        && "Memory".equals(volume.getEmptyDir().getMedium())
                        && volume.getEmptyDir().getSizeLimit() != null);
    }

    private static Part kept(String name, boolean holds, String detail) {
        return new Part(name, holds, holds ? detail : CHANGED);
    }
}
