package dev.fixproof.api.access;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import dev.fixproof.api.problem.Problem;
import org.jspecify.annotations.Nullable;

/** A body that gives access. Its limits are optional, so one that is misspelt must not be passed over. */
public interface Grant {
    @JsonAnySetter
    default void refuseUnknown(String field, @Nullable Object value) {
        throw Problem.invalid("'%.100s' is not a field here. /api/docs lists them.".formatted(field));
    }
}
