package dev.fixproof.api.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.problem.Misconfiguration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private static final String OLD = "o".repeat(32);
    private static final String NEW = "n".repeat(32);
    private static final UUID TENANT = UUID.randomUUID();

    private final Secrets secrets = new Secrets(new Secrets.Settings(OLD, List.of()));
    private final String sealed = secrets.seal(TENANT, "webhook", "hunter2");

    @Test
    void opensOnlyForItsTenantAndPurpose() {
        assertThat(secrets.open(TENANT, "webhook", sealed)).isEqualTo("hunter2");
        assertThat(secrets.seal(TENANT, "webhook", "hunter2")).isNotEqualTo(sealed);
        assertThatThrownBy(() -> secrets.open(UUID.randomUUID(), "webhook", sealed))
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> secrets.open(TENANT, "model", sealed)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void anOldMasterKeyStillOpensWhileItIsListed() {
        assertThat(new Secrets(new Secrets.Settings(NEW, List.of(OLD))).open(TENANT, "webhook", sealed))
                .isEqualTo("hunter2");
        assertThatThrownBy(() -> new Secrets(new Secrets.Settings(NEW, List.of())).open(TENANT, "webhook", sealed))
                .hasMessageContaining("FIXPROOF_OLD_MASTER_KEYS");
    }

    @Test
    void thereIsNoDefaultKey() {
        assertThatThrownBy(() -> new Secrets(new Secrets.Settings("", List.of())))
                .isInstanceOf(Misconfiguration.class);
    }
}
