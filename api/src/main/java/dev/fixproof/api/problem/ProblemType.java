package dev.fixproof.api.problem;

import dev.fixproof.core.json.Words;
import java.net.URI;
import org.springframework.http.HttpStatus;

/** Every kind of refusal. Its name in kebab case is the stable part of an RFC 9457 {@code type}. */
public enum ProblemType {
    INVALID_INPUT(HttpStatus.BAD_REQUEST),
    UNAUTHENTICATED(HttpStatus.UNAUTHORIZED),
    FORBIDDEN(HttpStatus.FORBIDDEN),
    NOT_FOUND(HttpStatus.NOT_FOUND),
    METHOD_NOT_ALLOWED(HttpStatus.METHOD_NOT_ALLOWED),
    NOT_ACCEPTABLE(HttpStatus.NOT_ACCEPTABLE),
    CONFLICT(HttpStatus.CONFLICT),
    TOO_LARGE(HttpStatus.CONTENT_TOO_LARGE),
    STORAGE_FULL(HttpStatus.CONTENT_TOO_LARGE),
    UNSUPPORTED_MEDIA_TYPE(HttpStatus.UNSUPPORTED_MEDIA_TYPE),
    INVALID_KIT(HttpStatus.UNPROCESSABLE_CONTENT),
    INVALID_SOURCE(HttpStatus.UNPROCESSABLE_CONTENT),
    INVALID_ARCHIVE(HttpStatus.UNPROCESSABLE_CONTENT),
    INVALID_REPORT(HttpStatus.UNPROCESSABLE_CONTENT),
    UNSAFE_PATH(HttpStatus.UNPROCESSABLE_CONTENT),
    IDEMPOTENCY_KEY_REUSED(HttpStatus.UNPROCESSABLE_CONTENT),
    RATE_LIMITED(HttpStatus.TOO_MANY_REQUESTS),
    QUEUE_FULL(HttpStatus.TOO_MANY_REQUESTS),
    ATTEMPTS_SPENT(HttpStatus.TOO_MANY_REQUESTS),
    INTERNAL(HttpStatus.INTERNAL_SERVER_ERROR),
    UNAVAILABLE(HttpStatus.SERVICE_UNAVAILABLE);

    private final HttpStatus status;

    ProblemType(HttpStatus status) {
        this.status = status;
    }

    public HttpStatus status() {
        return status;
    }

    URI uri() {
        return URI.create("urn:fixproof:problem:" + Words.of(this));
    }
}
