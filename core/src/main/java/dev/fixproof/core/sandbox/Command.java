package dev.fixproof.core.sandbox;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A program to run in {@code /app}. It sees the image's variables, HOME, LANG, TMPDIR and {@code env}, and no others.
 *
 * @param stdin sent as UTF-8, and then closed
 */
public record Command(List<String> arguments, Map<String, String> env, String stdin, Duration timeout) {

    public static Command shell(String script, Map<String, String> env, Duration timeout) {
        return new Command(List.of("sh", "-c", script), env, "", timeout);
    }
}
