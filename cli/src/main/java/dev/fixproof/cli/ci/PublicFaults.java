package dev.fixproof.cli.ci;

import dev.fixproof.cli.client.ApiException;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords faults for a log that the patch's author reads, since a fault's own message may quote the kit. */
public final class PublicFaults {
    private static final Pattern PLACE = Pattern.compile("fixproof\\.yml:\\d+");
    private static final String MORE = " --public hides the message: run the command without it, in private.";

    private PublicFaults() {}

    public static FixproofException of(RuntimeException fault) {
        if (!(fault instanceof FixproofException known)) {
            return new FixproofException(
                    ErrorCode.INTERNAL, "It failed with " + fault.getClass().getSimpleName() + "." + MORE);
        }
        Matcher place = PLACE.matcher(known.getMessage());
        if (place.find()) {
            return new FixproofException(known.code(), "The kit is wrong, at " + place.group() + "." + MORE);
        }
        // A wrong call speaks of its options, and a server's other refusals speak of tokens and limits.
        boolean safe = known instanceof ApiException refusal
                ? refusal.status() != 422
                : known.code() == ErrorCode.INVALID_INPUT;
        return safe
                ? known
                : new FixproofException(known.code(), "It failed with " + Words.of(known.code()) + "." + MORE);
    }
}
