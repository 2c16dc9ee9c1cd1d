package dev.fixproof.api.problem;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.BindException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.exc.MismatchedInputException;

/** The one place where a failure becomes an RFC 9457 response. */
@RestControllerAdvice
public class ProblemResponses {
    private static final Logger log = LoggerFactory.getLogger(ProblemResponses.class);

    @ExceptionHandler
    @Nullable
    ResponseEntity<ProblemDetail> respond(Exception failure, HttpServletResponse response) throws Exception {
        if (failure instanceof AsyncRequestNotUsableException) {
            return null;
        }
        if (response.isCommitted()) {
            // The container then drops the connection, so that half a download is not taken for the whole.
            throw failure;
        }
        Problem problem = problemOf(failure);
        ProblemDetail body = ProblemDetail.forStatusAndDetail(problem.type().status(), problem.getMessage());
        body.setType(problem.type().uri());
        HttpHeaders headers = new HttpHeaders();
        if (failure instanceof ErrorResponse known) {
            headers.addAll(known.getHeaders());
        }
        Duration retryAfter = problem.retryAfter();
        if (retryAfter != null) {
            headers.set(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, retryAfter.toSeconds())));
        }
        if (problem.type() == ProblemType.UNAUTHENTICATED) {
            headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        return new ResponseEntity<>(body, headers, problem.type().status());
    }

    /** What to tell the caller. A fault of our own is logged here. */
    public static Problem problemOf(Exception failure) {
        return Problem.behind(failure).orElseGet(() -> explain(failure));
    }

    private static Problem explain(Exception failure) {
        if (failure instanceof HttpMessageNotReadableException) {
            return unreadable(failure.getCause());
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return mismatch.getParameter().hasParameterAnnotation(PathVariable.class)
                    ? Problem.notFound("id", String.valueOf(mismatch.getValue()))
                    : mistyped(mismatch.getName(), mismatch.getRequiredType());
        }
        if (failure instanceof BindException binding) {
            for (FieldError error : binding.getFieldErrors()) {
                if (error.contains(TypeMismatchException.class)) {
                    return mistyped(
                            error.getField(),
                            error.unwrap(TypeMismatchException.class).getRequiredType());
                }
            }
        }
        if (failure instanceof ErrorResponse known) {
            return refusedBySpring(known);
        }
        if (!DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            log.error("A request failed", failure);
        }
        return new Problem(ProblemType.INTERNAL, "Fixproof failed. The cause is in the service's log.");
    }

    private static Problem refusedBySpring(ErrorResponse refusal) {
        ProblemType type = Arrays.stream(ProblemType.values())
                .filter(candidate -> candidate.status().isSameCodeAs(refusal.getStatusCode()))
                .findFirst()
                .orElse(ProblemType.INVALID_INPUT);
        if (type == ProblemType.NOT_FOUND) {
            return new Problem(type, "There is no such route. /api/docs lists them.");
        }
        if (type == ProblemType.UNSUPPORTED_MEDIA_TYPE) {
            return new Problem(type, "Send the body as JSON, with 'Content-Type: application/json'.");
        }
        return new Problem(type, requireNonNullElse(refusal.getBody().getDetail(), "The request is not valid."));
    }

    private static Problem unreadable(@Nullable Throwable cause) {
        if (!(cause instanceof JacksonException json)) {
            return Problem.invalid("The request needs a JSON body.");
        }
        String field = json.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        if (json instanceof MismatchedInputException mismatch) {
            return mistyped(field.isEmpty() ? "body" : field, mismatch.getTargetType());
        }
        int line = json.getLocation() == null ? 1 : json.getLocation().getLineNr();
        return Problem.invalid("The body is not valid JSON, at line %d: %s".formatted(line, json.getOriginalMessage()));
    }

    private static Problem mistyped(String field, @Nullable Class<?> type) {
        return Problem.invalid("'%s' must be %s.".formatted(field, Input.expected(type)));
    }
}
