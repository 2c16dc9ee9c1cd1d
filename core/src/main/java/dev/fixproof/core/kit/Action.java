package dev.fixproof.core.kit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a check does. */
public sealed interface Action {

    /** The first path segment of the request that is judged; null for a script. */
    @Nullable
    String route();

    /** Requests that share cookies, judged on the last response. */
    record Http(List<Request> requests) implements Action {
        @Override
        public String route() {
            return requests.get(requests.size() - 1).firstSegment();
        }
    }

    /** A program and its arguments. A shell command is {@code sh -c} and the command. */
    record Script(List<String> arguments, String stdin) implements Action {
        public boolean isShell() {
            return arguments.size() >= 3
                    && arguments.get(0).equals("sh")
                    && arguments.get(1).equals("-c");
        }

        @Override
        public @Nullable String route() {
            return null;
        }
    }
}
