package dev.fixproof.sandbox.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.sandbox.Command;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shell text that is sent to an agent. */
final class Orders {
    /** Without its comments, since some shells read stdin a byte at a time. */
    static final String AGENT = resource("agent.sh").replaceAll("(?m)^ *#.*\n", "");

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private Orders() {}

    /** Defines {@code _fp_job}. A command that no process could be given ends as one that can't be executed. */
    static String job(Command command, boolean stdoutToStderr) {
        if (Stream.concat(command.arguments().stream(), command.env().values().stream())
                .anyMatch(text -> text.indexOf('\0') >= 0)) {
            return refusal("An argument or a variable holds a NUL character.");
        }
        if (!command.env().keySet().stream().allMatch(VARIABLE.asMatchPredicate())) {
            return refusal("The name of a variable may hold only letters, digits and underscores.");
        }
        StringBuilder job = new StringBuilder("_fp_job() { ");
        if (!command.stdin().isEmpty()) {
            // A leading dash would be taken for an option.
            String format = command.stdin().replace("\\", "\\\\").replace("%", "%%");
            job.append("printf ")
                    .append(quote("%s" + format.replace("\0", "\\000")))
                    .append(" '' | ");
        }
        job.append("( ");
        command.env()
                .forEach((name, value) ->
                        job.append("export ").append(quote(name + "=" + value)).append("; "));
        job.append("_fp_launch");
        command.arguments().forEach(argument -> job.append(' ').append(quote(argument)));
        return job.append(stdoutToStderr ? " ) >&3; }\n" : " ); }\n").toString();
    }

    private static String refusal(String why) {
        return "_fp_job() { echo " + quote(why) + " >&3; return 126; }\n";
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Orders.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
