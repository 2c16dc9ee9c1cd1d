package dev.fixproof.core.fault;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fault whose message is fit for the user: it names the input and the remedy. */
public class FixproofException extends RuntimeException {
    private final ErrorCode code;

    public FixproofException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public FixproofException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Turns an interrupt into a fault, and leaves the thread's flag set. */
    public static FixproofException cancelled(InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        return new FixproofException(ErrorCode.CANCELLED, "The work was cancelled.", interrupt);
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
