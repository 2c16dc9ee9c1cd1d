package dev.fixproof.api.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.sandbox.kubernetes.KubernetesSandbox;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KubernetesSettingsTest {

    @ParameterizedTest
    @ValueSource(strings = {"", "127.0.0.1:8080", "0.0.0.0:8080", "[::1]:8080", "192.0.2.1", "192.0.2.1:99999"})
    void aCanaryThatNoCellCouldEverReachIsRefused(String canary) {
        assertThatThrownBy(() -> read(canary)).hasMessageContaining("FIXPROOF_KUBERNETES_CANARY");
    }

    @Test
    void aPodsAddressIsReadAsKubernetesWritesIt() {
        assertThat(read("2001:db8::7:8080").canary().getPort()).isEqualTo(8080);
        assertThat(read("192.0.2.1:8080").nodeSelector()).containsEntry("example.com/pool", "cells");
    }

    private static KubernetesSandbox.Settings read(String canary) {
        Duration minute = Duration.ofMinutes(1);
        return new KubernetesSettings("cells", canary, "", "", List.of("example.com/pool=cells"), 1, minute, minute)
                .forSandbox(0);
    }
}
