package dev.fixproof.core.check;

import dev.fixproof.core.check.Answer.Trouble;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a check's script. */
public final class Scripts {
    private static final int CANNOT_EXECUTE = 126;
    private static final int SIGNALLED = 128;

    private Scripts() {}

    public static Answer run(
            Container container,
            Action.Script script,
            Map<String, String> env,
            Duration timeout,
            List<Search> searches) {
        Capture stdout = new Capture(searches);
        Exit exit = container.run(new Command(script.arguments(), env, script.stdin(), timeout), stdout);
        List<String> words = script.arguments();
        String command = String.join(" ", script.isShell() ? words.subList(2, words.size()) : words);
        String sent = Answer.cut(script.stdin().isEmpty() ? command : command + "\n[stdin]\n" + script.stdin());
        Trouble trouble = trouble(exit, timeout)
                .map(what -> new Trouble(what, exit.limitsHit().contains(Limit.TIME)))
                .orElse(null);
        return new Answer(sent, true, exit.code(), List.of(), stdout.finish(), exit.stderr(), trouble);
    }

    /** Why a command's ending is not its own choice, as words that complete "it ...". */
    public static Optional<String> trouble(Exit exit, Duration timeout) {
        Optional<Limit> limit = exit.limitsHit().stream().sorted().findFirst();
        if (limit.isPresent()) {
            return Optional.of(describe(limit.get(), timeout));
        }
        Integer code = exit.code();
        if (code == null) {
            return Optional.of("ended with no exit code");
        }
        if (code > SIGNALLED && code <= SIGNALLED + 64) {
            return Optional.of("died of signal %d (exit %d)".formatted(code - SIGNALLED, code));
        }
        return code >= CANNOT_EXECUTE
                ? Optional.of("could not be executed (exit %d)".formatted(code))
                : Optional.empty();
    }

    public static String describe(Limit limit, Duration timeout) {
        return switch (limit) {
            case TIME ->
                "timed out after %s s"
                        .formatted(String.valueOf(timeout.toMillis() / 1000.0).replaceFirst("\\.0$", ""));
            case OUTPUT -> "wrote more than 64 MiB";
            case MEMORY -> "ran out of memory (limits.memory)";
            case PROCESSES -> "ran into the process limit (limits.pids)";
            case DISK -> "filled the disk (limits.disk)";
        };
    }
}
