package dev.fixproof.api.sandbox;

import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.sandbox.kubernetes.KubernetesSandbox;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where a worker runs its cells when {@code FIXPROOF_SANDBOX} is {@code kubernetes}. */
@ConfigurationProperties("fixproof.kubernetes")
record KubernetesSettings(
        @DefaultValue("fixproof-sandbox") String namespace,
        @DefaultValue("") String canary,
        @DefaultValue("") String registry,
        @DefaultValue("") String runtimeClass,
        @DefaultValue List<String> nodeSelector,
        @DefaultValue("0.25") double cpuShare,
        @DefaultValue("5m") Duration startTimeout,
        @DefaultValue("3h") Duration deadline) {
    private static final Pattern ADDRESS = Pattern.compile("(.+):([1-9][0-9]{0,4})");

    KubernetesSandbox.Settings forSandbox(int warmCells) {
        if (cpuShare <= 0 || cpuShare > 1) {
            throw new Misconfiguration(
                    "FIXPROOF_KUBERNETES_CPU_SHARE is out of range.", "Set it above 0, and to 1 at most.");
        }
        return new KubernetesSandbox.Settings(
                namespace,
                canaryAddress(),
                registry.isBlank() ? null : registry.replaceFirst("/$", ""),
                runtimeClass.isBlank() ? null : runtimeClass,
                nodeLabels(),
                cpuShare,
                startTimeout,
                deadline,
                warmCells);
    }

    /** A loopback address would answer the worker and never a cell, and so confirm any network. */
    private InetSocketAddress canaryAddress() {
        Matcher parts = ADDRESS.matcher(canary);
        if (parts.matches() && Integer.parseInt(parts.group(2)) <= 65535) {
            InetSocketAddress address = new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
            if (!address.isUnresolved()
                    && !address.getAddress().isLoopbackAddress()
                    && !address.getAddress().isAnyLocalAddress()) {
                return address;
            }
        }
        throw new Misconfiguration(
                "FIXPROOF_KUBERNETES_CANARY is not an address that other Pods could reach.",
                "Set it to this worker's Pod address and port, as ADDRESS:PORT.");
    }

    private Map<String, String> nodeLabels() {
        Map<String, String> labels = new HashMap<>();
        for (String label : nodeSelector) {
            String[] parts = label.split("=", -1);
            if (parts.length != 2) {
                throw new Misconfiguration(
                        "FIXPROOF_KUBERNETES_NODE_SELECTOR holds '%s'.".formatted(label),
                        "Write each label as NAME=VALUE.");
            }
            labels.put(parts[0], parts[1]);
        }
        return labels;
    }
}
