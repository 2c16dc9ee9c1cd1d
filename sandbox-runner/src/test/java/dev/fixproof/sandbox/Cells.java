package dev.fixproof.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.sandbox.stream.Background;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to say what tests of a sandbox say all the time. */
public final class Cells {
    public static final String PYTHON = "fixproof/python";
    public static final Duration AMPLE = Duration.ofSeconds(60);

    private Cells() {}

    public record Ran(Exit exit, String stdout) {}

    public static CellSpec spec(String image, Limits limits, KitPlace kitPlace) {
        return new CellSpec("acme", image, limits, 0, Map.of(), kitPlace);
    }

    public static CellSpec plain(String tenant) {
        return new CellSpec(tenant, PYTHON, Limits.DEFAULT, 0, Map.of(), KitPlace.NOWHERE);
    }

    public static Command shell(String script) {
        return Command.shell(script, Map.of(), AMPLE);
    }

    public static Command python(String program) {
        return Command.shell("exec python3 -c \"$P\"", Map.of("P", program), AMPLE);
    }

    public static Ran run(Container container, Command command) {
        ByteArrayOutputStream stdout = new ByteArrayOutputStream();
        return new Ran(container.run(command, stdout), stdout.toString(UTF_8));
    }

    public static Ran run(Container container, String script) {
        return run(container, shell(script));
    }

    public static String output(Container container, String script) {
        return run(container, script).stdout().strip();
    }

    public static Tree tree(String path, String text) {
        return Tree.of(Map.of(new RepoPath(path), TreeFile.of(text)));
    }

    public static FixproofException assertFault(ErrorCode code, ThrowingCallable call) {
        Throwable thrown = assertThatThrownBy(call).actual();
        FixproofException fault = Background.fault(thrown);
        Assertions.assertThat(fault.code()).as(fault.getMessage()).isEqualTo(code);
        return fault;
    }
}
