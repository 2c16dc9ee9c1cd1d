package dev.fixproof.sandbox.docker;

import static dev.fixproof.sandbox.Cells.assertFault;
import static dev.fixproof.sandbox.Cells.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.Cells;
import dev.fixproof.sandbox.SandboxContract;
import dev.fixproof.sandbox.ShellContract;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DockerSandboxTest {
    private static DockerSandbox sandbox;

    @BeforeAll
    static void connect() {
        sandbox = DockerSandbox.connect(DockerSandbox.Settings.oneShot());
    }

    @AfterAll
    static void closingLeavesNothing() {
        sandbox.close();
        assertThat(Docker.containers(Sweep.RUNNER + "=" + sandbox.runner())).isEmpty();
    }

    @Test
    void anImageThatCannotBeUsedIsNamedWithTheMend() {
        assertThat(assertFault(ErrorCode.IMAGE_UNAVAILABLE, () -> sandbox.imageId("fixproof/no-such-recipe")))
                .hasMessageContainingAll("fixproof/no-such-recipe", "scripts/setup");
        assertFault(ErrorCode.INVALID_KIT, () -> sandbox.imageId("../containers/x"));
        String empty = Docker.image("empty");
        assertThat(assertFault(
                        ErrorCode.INVALID_KIT, () -> sandbox.open(Cells.spec(empty, Limits.DEFAULT, KitPlace.NOWHERE))))
                .hasMessageContainingAll(empty, "POSIX sh");
    }

    @Nested
    class Contract extends SandboxContract {
        @Override
        protected Sandbox sandbox() {
            return sandbox;
        }

        @Override
        protected void removeBehindItsBack(String role) {
            Docker.remove(Docker.containers(sandbox, role));
        }
    }

    abstract static class Shell extends ShellContract {
        @Override
        protected Sandbox sandbox() {
            return sandbox;
        }
    }

    @Nested
    class Dash extends Shell {
        @Override
        protected String image() {
            return "fixproof/base";
        }
    }

    @Nested
    class Bash extends Shell {
        @Override
        protected String image() {
            return Docker.image("bash");
        }
    }

    @Nested
    class BusyBox extends Shell {
        @Override
        protected String image() {
            return Docker.image("busybox");
        }

        @Test
        void anImageKeepsItsVariablesButNotItsEntryPointHealthCheckOrVolumes() {
            assertThat(output(app, "echo $FROM_IMAGE; ls /tmp/entered /tmp/commanded /tmp/checked"))
                    .isEqualTo("yes");
            assertThat(output(app, "grep ' /data ' /proc/mounts")).contains("tmpfs", "size=8192k");
        }
    }
}
