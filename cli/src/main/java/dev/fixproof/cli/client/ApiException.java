package dev.fixproof.cli.client;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;

/** The server refused a call, or failed at it. */
public final class ApiException extends FixproofException {
    private final int status;

    /** A refusal that may pass by itself is an infrastructure fault; any other is the caller's to mend. */
    ApiException(int status, boolean mayPass, String message) {
        super(mayPass ? ErrorCode.INTERNAL : ErrorCode.INVALID_INPUT, message);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
