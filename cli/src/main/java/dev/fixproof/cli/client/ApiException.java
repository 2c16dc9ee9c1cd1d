package dev.fixproof.cli.client;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;

/** The server refused a call, or failed at it. */
public final class ApiException extends FixproofException {
    private final int status;

    ApiException(int status, String message) {
        super(status >= 500 || status == 429 ? ErrorCode.INTERNAL : ErrorCode.INVALID_INPUT, message);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
