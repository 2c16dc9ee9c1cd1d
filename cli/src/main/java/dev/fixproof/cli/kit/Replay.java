package dev.fixproof.cli.kit;

import dev.fixproof.core.json.Json;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Guesses how to tell that a scanner's recorded attack works again. Its payload knows nothing of our flag. */
final class Replay {
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/[\\d.]+ ([1-5]\\d\\d)\\b");
    private static final Pattern PRODUCT = Pattern.compile("(\\d{1,9})\\s*\\*\\s*(\\d{1,9})");

    private Replay() {}

    static Optional<ObjectNode> fires(int cwe, String payload, @Nullable String evidence) {
        ObjectNode match = Json.mapper().createObjectNode();
        Matcher status = STATUS_LINE.matcher(evidence == null ? "" : evidence);
        Matcher product = PRODUCT.matcher(payload);
        if (cwe == 601) {
            match.putObject("header").put("Location", "^" + Pattern.quote(payload));
        } else if (status.lookingAt()) {
            match.put("status", Integer.parseInt(status.group(1)));
        } else if (evidence != null && !evidence.isBlank() && (cwe == 79 || !payload.contains(evidence))) {
            match.put("contains", evidence);
        } else if (payload.contains("passwd")) {
            match.put("matches", "root:[^:]*:0:0:");
        } else if (cwe == 79 && payload.matches("(?s).*[<\"'].*")) {
            match.put("contains", payload);
        } else if (cwe == 1336 && product.find()) {
            match.put(
                    "contains",
                    new BigInteger(product.group(1))
                            .multiply(new BigInteger(product.group(2)))
                            .toString());
        } else if (cwe == 89) {
            match.put("matches", "syntax error|unrecognized token|unterminated quoted|SQL syntax");
        }
        if (cwe == 79 && match.has("contains")) {
            match.putObject("header").put("Content-Type", "html");
        }
        return Optional.of(match).filter(found -> !found.isEmpty());
    }
}
