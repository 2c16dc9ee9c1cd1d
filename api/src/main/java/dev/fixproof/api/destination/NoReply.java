package dev.fixproof.api.destination;

import static java.util.Objects.requireNonNull;

/** A call got no answer. The message is fit for the tenant, and tells nothing of the network behind the service. */
public final class NoReply extends RuntimeException {
    /** How far the call got. */
    public enum Why {
        /** The guard refused the address. Trying again will not help. */
        FORBIDDEN,
        /** Nothing was sent. */
        UNREACHABLE,
        /** It timed out or broke off, so the other side may have acted on it. */
        LOST
    }

    private final Why why;

    NoReply(Why why, String message) {
        super(message, null, false, false);
        this.why = why;
    }

    public Why why() {
        return why;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
