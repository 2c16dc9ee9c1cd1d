package dev.fixproof.api.destination;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request to something outside the service.
 *
 * @param timeout for the whole exchange, however slowly its answer drips
 * @param keptBytes how much of the answer's body is read
 */
public record Call(
        ChosenBy chosenBy,
        String method,
        URI url,
        Map<String, String> headers,
        @Nullable String json,
        Duration timeout,
        int keptBytes) {
    /** Who gave the address. Only the operator's own settings may name a private one freely. */
    public enum ChosenBy {
        TENANT,
        OPERATOR
    }

    /** The headers hold credentials, and the body may hold source. */
    @Override
    public String toString() {
        return method + " " + url.getHost();
    }
}
