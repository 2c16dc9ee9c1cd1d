package dev.fixproof.api.problem;

import static java.util.Objects.requireNonNull;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.CannotCreateTransactionException;

/** A refusal whose message is fit for the caller: it names the input and the remedy. */
public final class Problem extends RuntimeException {
    private static final String UNSTORABLE_CHARACTER = "22021";

    private final ProblemType type;
    private final @Nullable Duration retryAfter;

    public Problem(ProblemType type, String detail) {
        this(type, detail, null);
    }

    public Problem(ProblemType type, String detail, @Nullable Duration retryAfter) {
        super(detail, null, false, false);
        this.type = type;
        this.retryAfter = retryAfter;
    }

    public static Problem invalid(String detail) {
        return new Problem(ProblemType.INVALID_INPUT, detail);
    }

    /** Also the answer for what belongs to another tenant, or to a project that the caller may not see. */
    public static Problem notFound(String what, Object id) {
        return new Problem(ProblemType.NOT_FOUND, "There is no %s %s.".formatted(what, id));
    }

    /** What a failure, or one of its causes, means for the caller. Empty for a fault of our own. */
    public static Optional<Problem> behind(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Problem problem) {
                return Optional.of(problem);
            }
            if (cause instanceof FixproofException fault && fault.code() != ErrorCode.INTERNAL) {
                ProblemType type = fault.code().blame() == ErrorCode.Blame.INPUT
                        ? Words.parse(ProblemType.class, Words.of(fault.code())).orElse(ProblemType.INVALID_INPUT)
                        : ProblemType.UNAVAILABLE;
                return Optional.of(new Problem(type, fault.getMessage()));
            }
            if (cause instanceof SQLException sql && UNSTORABLE_CHARACTER.equals(sql.getSQLState())) {
                return Optional.of(invalid("Text may not hold a NUL character."));
            }
            if (cause instanceof CannotCreateTransactionException
                    || cause instanceof DataAccessResourceFailureException
                    || cause instanceof TransientDataAccessException) {
                return Optional.of(new Problem(
                        ProblemType.UNAVAILABLE, "The database did not answer. Try again.", Duration.ofSeconds(2)));
            }
        }
        return Optional.empty();
    }

    public ProblemType type() {
        return type;
    }

    public @Nullable Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
